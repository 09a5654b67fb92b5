"""A chosen panel, and views inside someone else's page."""

from urllib.parse import parse_qs, urlsplit

from components.views.catalog import VIEWS
from tests.browser.test_access import serious


def embedded(lab, folder, code):
    (folder / "slides.html").write_text(code)
    lab.page.goto((folder / "slides.html").as_uri())
    frame = lab.page.frame_locator("iframe")
    frame.locator('main[aria-busy="false"]').wait_for()
    return frame


def test_a_folded_panel_takes_the_main_place_and_its_job_runs(lab):
    main = lab.open("simulator?panel=convergence&trials=4").page.locator(".main")
    assert main.get_attribute("data-panel") == "convergence"
    assert lab.page.locator('[data-panel="convergence"]').count() == 1
    lab.until("document.querySelector('.main .plot').data.some((trace) => trace.error_y)")
    view = VIEWS["weights"]
    result = view.compute(view.defaults)
    assert lab.open("weights?panel=weights").sentence == result.frames["weights"].reading
    assert lab.page.locator('[data-panel="error"] .reading').inner_text() == result.sentence
    assert not serious(lab)


def test_bad_choices_are_named(lab):
    assert sorted(lab.open("weights?panel=bars&hide=plot").alerts) == [
        "hide must list some of heading, sentence, not “plot”.",
        "panel must be one of error, weights, rows, not “bars”.",
    ]
    assert lab.traces("optimal")


def test_the_embed_code_gives_one_plot_that_leaves_the_history_alone(lab, tmp_path):
    page = lab.open("weights?controls=sigma2").share().page
    page.get_by_text("What to embed").click()
    page.get_by_label("Show").select_option("weights")
    page.get_by_label("Hide the sentence").check()
    page.get_by_label("Hide the heading").check()
    code = lab.press("Copy embed code").page.locator(".share .address").inner_text()
    frame = embedded(lab, tmp_path, code)
    assert "sandbox=" in code and frame.locator("[data-panel]").count() == 1
    assert frame.locator('[data-panel="weights"] .plot').bounding_box()["height"] > 450
    assert not frame.locator(".sentence").is_visible()
    assert frame.locator("h1").bounding_box()["height"] <= 1

    length = page.evaluate("history.length")
    frame.get_by_role("slider").press("End")
    frame.locator('a[target][href*="sigma2=1&"]').wait_for()
    assert page.evaluate("history.length") == length
    frame.locator(".plot-tools summary").click()
    frame.get_by_role("button", name="Save figure").click()
    with page.expect_download():
        frame.get_by_role("button", name="Save SVG").click()
    frame.get_by_role("button", name="Close").click()
    with page.expect_popup() as opened:
        frame.get_by_role("link", name="Open in Ensemble Lab").click()
    opened.value.locator("header.site").wait_for()
    query = parse_qs(urlsplit(opened.value.url).query)
    assert query["sigma2"] == ["1"] and not query.keys() & {"mode", "panel", "hide", "controls"}


def test_an_embedded_lesson_leaves_the_history_alone(lab, tmp_path):
    address = f"{lab.url}?lesson=quick&step=1&mode=embed&hide=sentence"
    flags = "allow-scripts allow-same-origin"
    frame = embedded(
        lab, tmp_path, f'<iframe src="{address}" sandbox="{flags}" width=1000 height=680>'
    )
    length = lab.page.evaluate("history.length")
    frame.get_by_role("link", name="Next").click(click_count=2)
    frame.get_by_text("Better. Each student").wait_for()
    assert lab.page.evaluate("history.length") == length
    assert not frame.locator(".sentence").is_visible()
