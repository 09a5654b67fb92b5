"""/uncertainty as a visitor drives it."""

import numpy as np
import pytest
from pytest import approx

from tests.browser.test_layout import CLIPPED, PHONE, in_sight
from tests.support.overlaps import overlaps

PIXEL = """([panel, x, y]) => {
  const plot = document.querySelector(`[data-panel="${panel}"] .plot`);
  const box = plot.getBoundingClientRect(), {xaxis, yaxis} = plot._fullLayout;
  return [box.left + xaxis._offset + xaxis.d2p(x), box.top + yaxis._offset + yaxis.d2p(y)];
}"""


def click(lab, panel, x, y):
    lab.page.mouse.click(*lab.page.evaluate(PIXEL, [panel, x, y]))
    return lab.settle()


def coverage_now(lab):
    return np.interp(float(lab.query["c"]), *lab.curve("coverage"))


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["laptop", "phone"])
def test_one_press_clears_a_gap_where_the_students_agree_and_are_wrong(visit, site, screen):
    lab = visit(site.url, **screen).open("uncertainty?simulate=off")
    assert in_sight(lab.reach("Clear a gap"))
    assert "agree and are wrong" in lab.press("Clear a gap").sentence
    missed = lab.curve("missed")[0]
    assert np.sum((missed > 0.15) & (missed < 0.35)) > 30
    assert not lab.page.evaluate(CLIPPED) and not overlaps(lab.page)
    assert len(lab.press("Undo").curve("data")[0]) == 30
    assert "edits" not in lab.press("Clear a gap").press("Put the dots back").query


def test_the_honest_settings_are_one_click_away_and_trained_students_agree(lab):
    lab.open("uncertainty?trials=20").wait_for_text("20 trials")
    x, y = lab.settle().curve("simulation-coverage")
    assert y == approx(np.interp(x, *lab.curve("coverage")), abs=0.05)
    lab.reach("Make it honest:").click()
    assert coverage_now(lab.settle()) == approx(0.95, abs=5e-4) and float(lab.query["c"]) < 0.5
    click(lab, "coverage", lab.curve("also-honest")[0][0], 0.95)
    assert coverage_now(lab) == approx(0.95, abs=5e-4) and float(lab.query["c"]) > 0.5
    lab.press("Can more students make it honest?").wait_for_text("No K makes it honest")
    assert not lab.page.get_by_role("button", name="Make it honest:").count()
    assert "One student has no scatter" in lab.type("K", "1").alerts[0]


def test_a_dot_added_in_the_gap_narrows_the_bayesian_band_there(lab):
    def width():
        x, y = lab.curve("bayesian-band")
        return np.ptp(y[np.isclose(x, 0.25)])

    lab.open("uncertainty?simulate=off").press("Clear a gap").press("Add")
    before = width()
    assert "add1_0.2" in click(lab, "fit", 0.25, 1).query["edits"]
    assert width() < before / 2


def test_the_exact_plot_can_take_the_main_place(lab):
    lab.open("uncertainty?panel=coverage&simulate=off")
    assert lab.sentence.startswith("The linear students’ band is wider than needed")
    assert "too narrow" in click(lab, "coverage", 0.1, 0.3).sentence
    lab.press("Clear a gap").wait_for_text("agree and are wrong")
