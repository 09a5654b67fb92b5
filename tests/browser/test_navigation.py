"""The chapters, the next question, and the settings that follow a user."""

import pytest

from components.views.catalog import STORY, VIEWS, chapter_of
from tests.browser.test_access import PHONE, serious
from tests.browser.test_races import type_without_enter
from tests.support.menus import choose, reveal

FIGURES = ["large-ensemble", "learning-noise", "weights", "two-groups"]
SIZES = pytest.mark.parametrize("size", [{}, PHONE], ids=["laptop", "phone"])


def view_shown(lab):
    return lab.page.locator(".view").get_attribute("data-view")


def inherited(lab):
    return lab.page.locator(".inherited > div button").all_inner_texts()


@SIZES
def test_the_figures_and_the_maps_are_two_clicks_away(visit, site, size):
    lab = visit(site.url, **size).open("lessons")
    for name in [*FIGURES, "networks", "forests"]:
        assert not size or reveal(lab, name).bounding_box()["height"] >= 44
        lab.page.keyboard.press("Escape")
        assert view_shown(choose(lab, name)) == name
        marked = lab.page.locator(".views [aria-current]")
        assert marked.get_attribute("href").startswith(f"/{name}")
        box = marked.bounding_box()
        assert 0 <= box["x"] <= box["x"] + box["width"] <= lab.page.viewport_size["width"]
        chapter = lab.page.locator(".chapters [aria-current]")
        assert chapter.text_content() == chapter_of(VIEWS[name]).title
    assert lab.page.locator('[data-panel="map"] .js-plotly-plot').is_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_open_menus_fit_and_can_be_read(visit, site, scheme):
    lab = visit(site.url, color_scheme=scheme).open("two-groups?simulate=off")
    for width in (360, 899, 900, 1366):
        lab.page.set_viewport_size({"width": width, "height": 768})
        for menu in lab.page.locator(".menu:visible").all():
            menu.locator("summary").click()
            box = menu.locator("> div").bounding_box()
            assert 0 <= box["x"] <= box["x"] + box["width"] <= width
            assert lab.page.evaluate("document.documentElement.scrollWidth") <= width
            assert width in (899, 900) or not serious(lab)
            lab.page.keyboard.press("Escape")


def test_menus_by_keyboard_and_pointer(lab):
    page = lab.open("large-ensemble?simulate=off").page
    save, tools = page.locator(".page-tools .menu"), page.locator(".main .menu")

    def opened():
        return [menu.locator("> div").is_visible() for menu in (save, tools)]

    tools.locator("summary").dblclick()
    assert opened() == [False, True]
    save.locator("summary").click()
    assert opened() == [True, False]
    page.locator("h1").click(position={"x": 5, "y": 5})
    assert opened() == [False, False]
    tools.locator("summary").press("Enter")
    for key in ("ArrowDown", "ArrowDown", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    assert lab.settle().query["logy"] == "on" and opened() == [False, False]
    for last in ("Escape", "Shift+Tab"):  # the focus is back on the menu's button
        page.keyboard.press("Enter")
        assert opened() == [False, True]
        page.keyboard.press(last)
        assert opened() == [False, False]


def test_the_next_question_walks_the_story(lab):
    lab.open("start")
    walked = []
    while "start" not in walked and len(walked) <= len(VIEWS):
        onward = lab.page.locator("a[rel=next]")
        promised = onward.inner_text()
        onward.click()
        walked.append(view_shown(lab.settle()))
        assert lab.page.locator("h1").inner_text() in promised and not inherited(lab)
    assert walked[:3] == ["bias-variance", *FIGURES[:2]]
    assert walked[walked.index("weights") + 1] == "two-groups"
    assert sorted(walked) == sorted(view.name for chapter in STORY for view in chapter.views)
    for query, count in (("mode=embed", 0), ("mode=present", 0), ("lesson=quick", 1)):
        assert lab.open(f"weights?{query}").page.locator("a[rel=next]").count() == count


@SIZES
def test_changes_follow_visibly_and_can_be_dropped(visit, site, size):
    lab = visit(site.url, **size).open("large-ensemble").type("alpha", "2").type("sigma2", "0.5")
    lab.page.get_by_text("More settings", exact=True).click()
    lab.control("sampling").locator("select").select_option("bootstrap")
    choose(lab, "landscape")
    assert inherited(lab) == ["c = 0", "α = 2", "σ² = 0.5", "Subsets: Bagging"] and not serious(lab)
    shared = visit(site.url).open(lab.page.url.removeprefix(site.url))
    assert shared.sentence == lab.sentence and shared.query["sampling"] == "bootstrap"
    if not size:
        plot = lab.page.locator(".main .plot").bounding_box()
        assert plot["y"] + plot["height"] <= 768

    lab.page.get_by_role("button", name="Drop α = 2").dblclick(delay=60)
    assert (lab.settle().query["alpha"], lab.query["sigma2"]) == ("1", "0.5")
    assert lab.press("Drop all").query == shared.open("landscape").query
    assert choose(lab, "weights").query == shared.open("weights").query
    lab.page.go_back()
    lab.settle().page.go_back()
    assert choose(lab.settle(), "weights").query["sigma2"] == "0.5"


def test_dropping_all_also_forgets_what_the_view_has_no_use_for(lab):
    choose(lab.open("large-ensemble").type("alpha", "2").type("lambda", "0.3"), "weights")
    assert inherited(choose(lab.type("c", "0.4").press("Drop it"), "landscape")) == ["c = 0.4"]
    assert [lab.query[key] for key in ("alpha", "lambda", "c")] == ["1", "0.05", "0.4"]


def test_a_drag_takes_over_a_kept_setting_and_moves_nothing(lab):
    choose(lab.open("large-ensemble?sigma2=0.5"), "landscape")
    before = lab.control("sigma2").bounding_box()["y"]
    assert inherited(lab) and not inherited(lab.drag("sigma2", -40).settle())
    assert lab.control("sigma2").bounding_box()["y"] == before


def test_typing_and_clicking_on_before_anything_has_loaded(lab):
    lab.open("large-ensemble").add_latency(400)
    type_without_enter(lab, "alpha", "3")
    lab.page.locator("a[rel=next]").dblclick()
    lab.page.wait_for_url("**/learning-noise*")
    reveal(lab, "networks").click()
    assert choose(lab, "weights").query["alpha"] == "3"
    for _ in range(3):
        lab.page.go_back()
    assert view_shown(lab.settle()) == "large-ensemble" and lab.query["alpha"] == "3"
    lab.page.go_back()
    assert lab.settle().query["alpha"] == "1"


def test_the_footer_links_both_papers(lab):
    links = lab.open("lessons").page.locator("footer a").all()
    hosts = [link.get_attribute("href").split("/")[2] for link in links]
    assert hosts == ["doi.org", "proceedings.neurips.cc"]
