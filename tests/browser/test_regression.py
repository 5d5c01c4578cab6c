from playwright.sync_api import expect

MARKUP = "<b>car</b> ![x](http://127.0.0.1:9/x.png)"


def test_the_sandbox_follows_a_slider_and_keeps_it_in_the_address(visit):
    page = visit("Regression?tab=Sandbox&beta=0,0,0,0&x=1")
    expect(page.locator(".chart figcaption")).to_contain_text("θ = (0.333, 0.333, 0.333)")
    page.get_by_role("slider", name="B slope").fill("0.7")
    expect(page.locator(".chart figcaption")).to_contain_text("θ = (0.249, 0.502, 0.249)")
    page.wait_for_url("**beta=0%2C0.7%2C0%2C0*")


def test_a_predicted_theta_opens_in_the_distribution(visit):
    page = visit("Regression?tab=Predict&at=age:over 40")
    expect(page.locator(".chart")).to_contain_text("0.638")
    page.get_by_role("link", name="Open this θ in Distribution").click()
    expect(page.locator(".sliders")).to_contain_text("0.638")
    expect(page.locator(".chart").first).to_contain_text("very important")


def test_an_uploads_labels_stay_text_in_every_tab_and_in_a_download(visit, commuters):
    commuters["mode"] = ["$5-$10 **bus**", MARKUP, "=1+1"] * 2
    content = commuters.rename(columns={"distance": "<i>km</i>"}).to_csv(index=False).encode()
    page = visit("Regression")
    file = {"name": "trips.csv", "mimeType": "text/csv", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)
    page.locator(".st-key-explain button").click()
    expect(page.locator(".equations")).to_contain_text(MARKUP)
    for name in ("Odds ratios", "Effects", "Predict", "Residuals", "Textbook"):
        page.get_by_role("tab", name=name).click()
        panel = page.get_by_role("tabpanel", name=name)
        expect(panel).to_contain_text("$5-$10 **bus**")
        expect(panel.locator("img, .katex")).to_have_count(0)
    page.get_by_role("tab", name="Download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Data with fitted probabilities").click()
    last = download.value.path().read_text(encoding="utf-8-sig").splitlines()[-1].split(",")
    assert last[:3] == ["1.5", "'=1+1", "12"]
    assert round(float(last[-1]), 6) == 0.5
    assert "km" not in page.url


def test_a_phone_shows_the_result_first_and_says_that_a_table_scrolls(visit):
    page = visit("Regression")
    hint = "table => getComputedStyle(table, '::before').display"
    assert page.locator(".text-table").evaluate(hint) == "none"
    page.set_viewport_size({"width": 390, "height": 844})
    expect(page.locator(".st-key-predictors")).not_to_be_in_viewport()
    expect(page.locator(".chart")).to_be_in_viewport(ratio=0.5)
    expect(page.get_by_role("button", name="Paste")).to_be_in_viewport()
    assert page.locator(".text-table").evaluate(hint) == "block"
