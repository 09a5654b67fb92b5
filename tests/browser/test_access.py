"""Every view, for keyboards, screen readers, phones and dark rooms."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from components.views.catalog import VIEWS
from tests.support.menus import choose

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def serious(lab):
    found = Axe().run(lab.page).response["violations"]
    return [
        (rule["id"], [node["html"][:120] for node in rule["nodes"][:3]])
        for rule in found
        if rule["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("name", VIEWS)
def test_on_a_desktop(lab, name):
    lab.open(name)
    for thumb in lab.page.get_by_role("slider").all():
        box = thumb.locator("xpath=ancestor::*[@data-param]").locator("input")
        assert thumb.get_attribute("aria-label")
        assert thumb.get_attribute("aria-valuetext") == box.input_value()
    if VIEWS[name].main:
        plot = lab.page.locator(".js-plotly-plot").first
        box = plot.bounding_box()
        assert box["height"] >= 420 and box["y"] + box["height"] <= 768
        assert len(plot.get_attribute("aria-label")) > len(VIEWS[name].main.title) + 20
        lab.reach("Table of numbers").press("Enter")
        assert lab.page.locator(".main td").count() > 0
    assert not serious(lab)


@pytest.mark.parametrize("name", VIEWS)
def test_on_a_phone_in_the_dark(visit, site, name):
    lab = visit(site.url, color_scheme="dark", reduced_motion="reduce", **PHONE).open(name)
    assert lab.page.evaluate("document.documentElement.scrollWidth") <= 360
    if VIEWS[name].main:
        paper = lab.page.evaluate("document.querySelector('.js-plotly-plot').layout.paper_bgcolor")
        assert max(bytes.fromhex(paper[1:])) < 64
    assert not serious(lab)


@pytest.mark.parametrize("address", ["start?lesson=quick&step=2", "weights?mode=present&c=9&N=5"])
def test_lessons_messages_and_dialogs(lab, address):
    assert not serious(lab.open(address))
    assert not serious(lab.share())


def test_a_touch_drag_keeps_the_plot_in_sight(visit, site):
    lab = visit(site.url, **PHONE).open("large-ensemble")
    lab.thumb("K").evaluate("thumb => scrollBy(0, thumb.getBoundingClientRect().top - 620)")
    box = lab.thumb("K").bounding_box()
    touch = lab.page.context.new_cdp_session(lab.page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 8, "touchEnd"]):
        point = {"x": box["x"] + 8 - 25 * step, "y": box["y"] + 8}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point] * (step < 9)})
        lab.page.wait_for_timeout(50)
        plot = lab.page.locator(".main .plot").bounding_box()
        assert plot["y"] >= 0 and plot["y"] + plot["height"] < box["y"]
    assert lab.settle().query["K"] != "inf"
    assert abs(lab.thumb("K").bounding_box()["y"] - box["y"]) < 2
    assert choose(lab, "weights").traces("optimal")


def test_a_swipe_from_a_slider_only_scrolls_and_a_tap_sets_it(visit, site):
    lab = visit(site.url, **PHONE).open("large-ensemble")
    track, before = lab.control("sigma2").locator(".slider"), lab.query
    track.evaluate("track => scrollBy(0, track.getBoundingClientRect().top - 680)")
    box, touch = track.bounding_box(), lab.page.context.new_cdp_session(lab.page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 6, "touchEnd"]):
        point = {"x": box["x"] + 40 + step, "y": box["y"] + 12 - 15 * step}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point] * (step < 7)})
        lab.page.wait_for_timeout(80)
    assert lab.settle().query == before and track.bounding_box()["y"] < box["y"] - 40
    track.tap(position={"x": 15, "y": 12})
    assert float(lab.settle().query["sigma2"]) < 0.01


def test_the_keyboard_reaches_everything_with_visible_focus(lab):
    lab.open("large-ensemble")
    stops = []
    while not lab.page.locator("footer :focus").count():
        assert len(stops) < 200
        lab.page.keyboard.press("Tab")
        name, visible = lab.page.evaluate(
            """() => {
              const e = document.activeElement;
              const drawn = (x) => getComputedStyle(x).outlineStyle !== 'none';
              const visible = e === document.body || drawn(e) || drawn(e.parentElement);
              return [e.role ?? e.textContent, visible];
            }"""
        )
        assert visible, name
        stops.append(name)
        if stops.count("slider") == 1 and name == "slider":
            lab.page.keyboard.press("ArrowRight")
    assert stops.count("slider") == 6
    assert {"Share and save", "⋯", "More settings", "Go to the best hold-out"} <= set(stops)
    assert any("What if they do not overfit?" in name for name in stops)
    assert lab.settle().query["c"] == "0.11"


def test_plots_follow_a_change_of_theme(lab):
    lab.open("weights").page.emulate_media(color_scheme="dark")
    lab.until("document.querySelector('.js-plotly-plot').layout.paper_bgcolor !== '#ffffff'")
    assert min(bytes.fromhex(lab.traces("optimal")[0]["line"]["color"][1:])) > 128
