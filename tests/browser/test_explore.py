"""A researcher asks a question, and takes the answer away."""

import re

import numpy as np
import pytest
from pytest import approx

import theory


def choose(lab, key, value):
    lab.control(key).locator("select").select_option(value)
    return lab.settle()


def export(lab, name):
    lab.page.get_by_text("Share and save", exact=True).click()
    lab.page.get_by_role("button", name=name).click()
    lab.page.locator("dialog[open]").wait_for()
    return lab


def test_from_the_menus_to_a_point_in_the_builder(lab):
    lab.open("explore?T=0.1")
    for key, value in (("x", "alpha"), ("y", "sigma2"), ("tune", "lambda"), ("show", "gain")):
        choose(lab, key, value)
    assert lab.page.locator(".main .cbfill").count() and lab.box("lambda").is_disabled()
    lab.click_plot(2, 0.1)
    point = theory.Ensemble(float(lab.query["alpha"]), float(lab.query["sigma2"]), 1, 0.1, size=10)
    assert (point.alpha, point.noise) == approx((2, 0.1), rel=0.03)
    error = theory.generalization_error(theory.tune(point, "weight_decay"))
    assert (
        f"has error {error:#.3g}," in lab.press("Open this point in the builder", "link").sentence
    )


def test_choosing_the_vote_sets_its_teacher_and_simulates(lab):
    choose(lab.open("explore?x=K&x_max=9&alpha=2&c=0.4&K=9&trials=10"), "show", "vote")
    assert lab.query["teacher"] == "sign" and "mistake rate is 26.5%." in lab.sentence
    lab.wait_for_text("; 10 trials")
    assert lab.curve("simulation")[1][-1] == approx(0.265, abs=0.04) and not lab.alerts


def test_a_question_is_copied_as_python(visit, site):
    lab = visit(site.url, permissions=["clipboard-read", "clipboard-write"]).open("explore")
    lab.page.get_by_role("button", name="Many small students").click()
    export(lab.settle(), "Copy as Python").wait_for_text("Copied.")
    exec(lab.page.evaluate("navigator.clipboard.readText()"), ran := {})
    assert np.array(ran["figure"].data[0].y) == approx(lab.curve("error")[1], rel=1e-6)


def test_a_saved_figure_is_clean(lab):
    lab.open("large-ensemble?sigma2=1&simulate=off").open_figure_dialog()
    svg = lab.download("Save SVG").decode()
    assert all(words in svg for words in ("Ensemble ε", "Test error, without label noise"))
    assert not any(hint in svg for hint in ("shape-group", "↑", "knows nothing", "var(--"))


def test_several_pins_are_in_the_key(lab):
    lab.open("width?simulate=off").press("Pin").type("K", "2").press("Pin another").type("K", "5")
    key = lab.page.locator(".main .key").inner_text()
    assert "Pinned: K = 17" in key and "Pinned: K = 2" in key and lab.traces("pinned2-ensemble")
    assert not lab.press("Pin").traces("pinned2-ensemble")


@pytest.mark.parametrize(
    ("view", "menus"), [("explore", ["show", "x", "y", "tune"]), ("builder", ["sweep"])]
)
def test_menus_name_c_as_its_slider_does(lab, view, menus):
    def labels():
        return [lab.control(key).locator("option[value=c]").text_content() for key in menus]

    lab.open(f"{view}?sampling=bootstrap&simulate=off")
    assert all(label.lower().endswith("cut in draws c") for label in labels())
    choose(lab, "sampling", "random")
    assert all(re.search("h[eo]ld-out", label.lower()) for label in labels())
