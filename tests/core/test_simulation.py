import math
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from multinom_core import InputError, Multinomial, convergence
from tests.helpers import CHESS, from_weights


def test_the_estimate_is_the_running_share_of_numpys_draws():
    run = convergence(CHESS, "(7, 2, 3)", draws=200_000, rng=999)
    sample = np.random.default_rng(999).multinomial(12, [0.4, 0.35, 0.25], 200_000)
    hits = (sample == [7, 2, 3]).all(axis=1).cumsum()[run.draws - 1]
    assert run.hits.tolist() == hits.tolist()
    assert run.estimate == hits[-1] / 200_000
    assert run.exact == pytest.approx(0.02483712)


@pytest.mark.parametrize("chance", [1e-5, 0.02483712, 0.45, 0.999, 1.0, 0.0])
def test_the_band_is_made_of_binomial_quantiles(chance):
    run = convergence(Multinomial(1, [chance, 1 - chance]), "(1, 0)", draws=100_000, rng=1)
    for edge, level in ((run.lower, 0.025), (run.upper, 0.975)):
        assert edge * run.draws == pytest.approx(stats.binom.ppf(level, run.draws, chance))


@pytest.mark.parametrize("separate", [False, True])
@pytest.mark.parametrize("event", ["A > B", "Draw >= 9", "A = 7 given Draw = 3"])
def test_the_band_covers_as_it_claims_over_many_seeds(event, separate):
    runs = [convergence(CHESS, event, 500, seed, runs=20, separate=separate) for seed in range(25)]
    shared = min(len(run.draws) for run in runs)
    inside = np.concatenate([run.is_inside[:, :shared] for run in runs])
    assert inside.mean(axis=0).min() > 0.92  # 500 runs put three SEs at 0.03
    if event == "A > B":
        assert inside[:, -10:].mean() < 0.975


def test_separate_experiments_are_the_classic_fifty_with_draws_of_their_own():
    run = convergence(CHESS, "A > B", rng=999, separate=True)
    sizes = np.logspace(2, 4, 50).round().astype(int)
    random = np.random.default_rng(999)
    samples = (random.multinomial(12, [0.4, 0.35, 0.25], size) for size in sizes)
    assert run.draws.tolist() == sizes.tolist()
    assert run.hits.tolist() == [(sample[:, 0] > sample[:, 1]).sum() for sample in samples]


def test_more_runs_leave_the_first_as_it_was_and_report_progress():
    done = []
    several = convergence(CHESS, "max >= 7", 200_000, rng=1, runs=3, progress=done.append)
    assert several.hits.tolist() == convergence(CHESS, "max >= 7", 200_000, rng=1).hits.tolist()
    assert len({*several.all_hits[:, -1]}) == 3
    assert (done, done[-1]) == (sorted(done), 1)


def test_draws_for_five_percent():
    def needed(event):
        return math.exp(convergence(CHESS, event, rng=1).log_draws_needed(0.05))

    assert math.ceil(needed("(7, 2, 3)")) == 60_330
    p = stats.binom.sf(6, 12, 8 / 15)
    assert needed("A > B | Draw = 0") == pytest.approx(1536.5835 * (1 - p) / p / 0.75**12)


@pytest.mark.parametrize(
    ("event", "draws", "cause"),
    [
        ("(7, 2, 2)", 10, "add up to 11, not 12"),
        ("(7, 5)", 10, "3 counts"),
        ("(1.5, 2, 3)", 10, "“1.5”"),
        ("A > 0 given Draw = 11", 10, "Only 0 of 10 samples met"),
        ("(7, 2, 3)", 0, "“0”"),
        ("(7, 2, 3)", 10**9, "10,000,000"),
    ],
)
def test_bad_input_is_named(event, draws, cause):
    with pytest.raises(InputError, match=cause):
        convergence(CHESS, event, draws)


@pytest.mark.parametrize("p", [1e-9, 3e-6, 0.003, 0.3, 0.97, 1 - 1e-6])
def test_the_band_joins_binomial_quantiles_at_every_size(p):
    sizes = np.unique(np.geomspace(1, 10**7, 150).astype(np.int64))
    run = replace(convergence(Multinomial(1, [p, 1 - p]), "y1 = 1", 1, rng=1), draws=sizes)
    assert run.lower * sizes == pytest.approx(stats.binom.ppf(0.025, sizes, p), rel=1e-12)
    assert run.upper * sizes == pytest.approx(stats.binom.ppf(0.975, sizes, p), rel=1e-12)


@pytest.mark.parametrize(("n", "categories"), [(29 * 10_000, 10_000), (29 * 4000, 4000)])
def test_draws_that_would_take_many_seconds_are_refused_before_any_is_made(n, categories):
    def drawing(share):
        pytest.fail("It began to draw.")

    with pytest.raises(InputError, match="Take fewer samples"):
        convergence(from_weights(n, [1] * categories), "y1 > y2", progress=drawing)
