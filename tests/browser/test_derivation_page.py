"""/derivation as a reader goes through it."""

import numpy as np
import pytest
from pytest import approx

from tests.browser.test_layout import PHONE, TOUCH, in_sight
from tests.support.overlaps import overlaps

SIDEWAYS = {"viewport": {"width": 844, "height": 390}, **TOUCH}
RINGS = """(panel) => document.querySelector(`[data-panel="${panel}"] .plot`).data
  ?.some((trace) => trace.meta.startsWith('measured'))"""


def read_on_to(lab, panel):
    figure = lab.page.locator(f'[data-panel="{panel}"]')
    figure.evaluate("figure => figure.scrollIntoView({block: 'end'})")
    lab.until(RINGS, panel)
    return figure


@pytest.mark.parametrize("screen", [{}, PHONE, SIDEWAYS], ids=["laptop", "phone", "sideways"])
def test_the_sliders_stay_in_reach_down_to_the_last_step(visit, site, screen):
    lab = visit(site.url, **screen).open("derivation?trials=20")
    for panel in ("eigenvalues", "hold-out"):
        figure = read_on_to(lab, panel)
        assert in_sight(figure.locator(".plot"))
        for key in ("N", "alpha", "lambda", "overlap"):
            assert in_sight(lab.control(key).locator(".slider")), key
    lab.type("lambda", "1").wait_for_text("it is best to hold out nothing")
    assert in_sight(figure.locator(".plot")) and not lab.problems
    assert lab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_reader_comes_from_the_formula_and_sees_real_matrices_agree(lab):
    lab.open("large-ensemble?simulate=off")
    lab.page.locator('[data-slot="equations"]').scroll_into_view_if_needed()
    lab.press("Where does the formula come from?", "link").wait_for_text("; 100 trials")
    read_on_to(lab, "noises")
    x, y = lab.settle().curve("measured-noise")
    assert y == approx(np.interp(x, *lab.curve("noise-product")), abs=0.03)
    assert lab.page.locator(".below .maths").count() == 7 and not overlaps(lab.page)
