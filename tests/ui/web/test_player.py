from playwright.sync_api import expect

from tests.browsing import open_link

PLOTS = "[...document.querySelectorAll('.js-plotly-plot')]"
PILE = f"{PLOTS}[1].calcdata[2].filter(dot => dot.ms > 0)"
AXES = f"{PLOTS}.map(({{ _fullLayout }}) => [_fullLayout.xaxis.range, _fullLayout.yaxis.range])"
POINTS = f"{PLOTS}[0].data.at(-1).x.length"


def press(page, name):
    page.locator(".player").get_by_role("button", name=name).click()


def test_an_animation_opens_finished_and_then_resets_steps_plays_and_pauses(visit):
    page = visit("Poisson?statistics=1")
    caption, progress = page.locator(".player-caption"), page.get_by_label("Progress")
    page.wait_for_function(f"{PILE}.length > 50")
    finished, axes = caption.inner_text(), page.evaluate(AXES)
    press(page, "Reset")
    expect(caption).to_contain_text("Sample 1:")
    page.wait_for_function(f"{PILE}.length <= 1")
    assert page.evaluate(AXES) == axes
    press(page, "Step")
    expect(caption).to_contain_text("Sample 2:")
    progress.fill(str(int(progress.get_attribute("max")) - 3))
    expect(caption).not_to_contain_text("Sample 2:")
    press(page, "Play")
    expect(caption).to_have_text(finished)
    expect(page.locator(".player .primary")).to_have_text("Play")

    open_link(page, "Simulation")
    expect(caption).to_contain_text("of 10,000 samples")
    press(page, "Reset")
    page.wait_for_function(f"{POINTS} === 1")

    # From here the test keeps the player's time.
    page.evaluate("""() => {
      const [set, clear] = [setTimeout, clearTimeout];
      window.setTimeout = (then, ms, ...more) =>
        String(then).includes("this.play") ? (window.next = { then, ms }) : set(then, ms, ...more);
      window.clearTimeout = (id) => (id === window.next ? (window.next = null) : clear(id));
    }""")
    press(page, "Play")
    usual = page.wait_for_function("window.next?.ms").json_value()
    page.get_by_label("Speed").select_option("4")
    assert page.evaluate("next.then(), next.ms") == usual / 4
    page.wait_for_function(f"{POINTS} > 1")
    press(page, "Pause")
    page.wait_for_function("next === null")
    assert progress.input_value() == "2"
