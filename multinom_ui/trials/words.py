"""A text's word frequencies as θ: a random bag of words, and the score of a second text."""

from multinom_core.distribution import Multinomial
from multinom_core.errors import counted, quote_all
from multinom_core.trials import draw_trials
from multinom_ui import markup, text
from multinom_ui.plotting.chart import ACCENT, Chart
from multinom_ui.plotting.picture import Headline, Picture
from multinom_ui.plotting.ranking import ranking
from multinom_ui.trials.bag_of_words import score_words, word_distribution
from multinom_ui.trials.link import TrialsLink

_BAG_SIZE = 20


def words(link: TrialsLink) -> Picture:
    """The second text's chance under the first one's θ."""
    distribution = word_distribution(link.text)
    score = score_words(link.text, link.score, link.smoothing)
    chance = text.probability(score.log_probability, score.distribution.is_certain, digits=4)
    unseen = quote_all(score.unseen, most=4)
    if not score.unseen:
        why = "Every word of the second text is in the first."
    elif link.smoothing:
        why = (
            f"The first text lacks {unseen}. Adding {link.smoothing:g} to the count of every word "
            f"in either text gives an unseen word θ = {text.share(score.distribution.theta[-1])}."
        )
    else:
        why = (
            f"The first text lacks {unseen}. An unseen word has θ = 0, and one factor of 0 makes "
            "the whole text impossible, however well the other words fit. Smoothing mends that."
        )
    bag = draw_trials(distribution, _BAG_SIZE, rng=link.model.seed).sequence
    picked = " ".join(text.short(distribution.labels[j], 30) for j in bag)
    label = f"P(the counts of the second text's {counted(score.distribution.n, 'word')})"
    return Picture(
        [Headline(label, chance)],
        markup.paragraph(why),
        words_chart(distribution),
        markup.paragraph(f"A bag of {_BAG_SIZE} words from θ, with no memory of order: {picked}"),
    )


def words_chart(distribution: Multinomial, most: int = 12) -> Chart:
    """θ for the commonest words, which come first."""
    theta, names = distribution.theta[:most], distribution.labels[:most]
    return Chart(
        [ranking(names, theta, [f"{value:.3g}" for value in theta], "θ", [ACCENT] * len(names))],
        f"Each word's θ is its share of the text's {distribution.n:,} words; "
        f"these are the commonest of {len(distribution.labels):,}.",
        lambda: [("word", distribution.labels), ("theta", distribution.theta.tolist())],
    )
