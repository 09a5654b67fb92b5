"""The link is the state."""

import math

from pytest import approx

from components.views.catalog import VIEWS
from tests.support.menus import choose


def test_reload_back_and_forward(lab):
    lab.open("large-ensemble").type("alpha", "2.5").type("sigma2", "0.123456789")
    sentence = lab.sentence
    lab.page.reload()
    assert lab.settle().sentence == sentence
    assert lab.box("sigma2").input_value() == "0.123456789"
    lab.page.go_back()
    assert [lab.settle().box(key).input_value() for key in ("alpha", "sigma2")] == ["2.5", "0.2"]
    lab.page.go_forward()
    assert lab.settle().sentence == sentence
    choose(lab, "weights").page.go_back()
    assert lab.settle().sentence == sentence


def test_a_drag_is_one_step_back(lab):
    lab.open("large-ensemble").drag("c", 100, seconds=1).settle()
    assert lab.query["c"] != "0.1"
    lab.page.go_back()
    assert lab.settle().box("c").input_value() == "0.1"


def test_following_the_same_link_again_restores_it(lab):
    choose(lab.open("start"), "large-ensemble")
    sentence, place = lab.sentence, lab.thumb("lambda").get_attribute("aria-valuenow")
    assert lab.drag("lambda", 60).settle().sentence != sentence
    choose(lab, "large-ensemble")
    assert (lab.sentence, lab.box("lambda").input_value()) == (sentence, "0.05")
    assert lab.thumb("lambda").get_attribute("aria-valuenow") == place


def test_a_typed_mistake_is_named_and_loses_nothing(lab):
    before = lab.open("large-ensemble?alpha=2").curve("ensemble")[1]
    lab.type("c", "<b>7</b>")
    message = lab.control("c").get_by_role("alert").inner_text()
    assert "<b>7</b>" in message and "from 0 to 0.999" in message
    assert lab.curve("ensemble")[1] == approx(before)
    assert (lab.query["alpha"], lab.query["c"]) == ("2", "0.1")
    assert not lab.type("c", " 0,3 ").alerts
    assert lab.box("c").input_value() == "0.3"


def test_mistakes_in_a_link(lab):
    lab.open("weights?T=0.5&K=inf&N=1e9&mode=cinema&utm_source=mail")
    assert len(lab.alerts) == 3
    assert "from 2 to 1000" in lab.control("N").get_by_role("alert").inner_text()
    assert (lab.query["T"], lab.query["K"]) == ("0.5", "10")


def test_sliders_reach_the_special_values(lab):
    lab.open("large-ensemble?K=3&T=0.2&alpha=2")
    for key, end in (("lambda", "Home"), ("T", "Home")):
        lab.thumb(key).press(end)
    lab.settle().wait_for_text("↑diverges")
    for key, end in (("sigma2", "Home"), ("K", "End")):
        lab.thumb(key).press(end)
    lab.settle()
    assert [float(lab.query[key]) for key in ("lambda", "sigma2", "T", "K")] == [0, 0, 0, math.inf]


def test_an_unknown_path_lists_the_views(lab):
    assert lab.page.goto(lab.url + "no/such/page").status == 404
    assert lab.settle().page.locator("main a").count() == len(VIEWS)
    assert ["404" in problem for problem in lab.problems] == [True]
    lab.problems.clear()
    assert lab.press(VIEWS["weights"].question, "link").traces("optimal")


def test_a_first_visit_does_not_ask_for_its_state(lab):
    assert lab.open("large-ensemble?lambda=0.2").box("lambda").input_value() == "0.2"
    assert not [request for request in lab.requests if request.url.endswith("/api/open")]


def test_a_cache_that_ignores_the_query_cannot_show_other_settings(lab):
    other = lab.page.request.get(f"{lab.url}large-ensemble?lambda=0.2")
    lab.page.route("**/large-ensemble?*", lambda route: route.fulfill(response=other))
    assert lab.open("large-ensemble?lambda=0.3").box("lambda").input_value() == "0.3"


def test_a_view_loads_only_what_it_uses(lab):
    def loaded():
        return " ".join(request.url for request in lab.requests)

    lab.open("glossary")
    assert "plotly.js" not in loaded()
    choose(lab, "large-ensemble")
    assert "plotly.js" in loaded()
    assert not any(
        name in loaded() for name in ("/views/", "/dialogs/", "dash_table", "mathjax", "markdown")
    )
