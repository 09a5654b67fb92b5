import pytest

from tests.browser.test_layout import CLIPPED, PHONE, in_sight
from tests.support.overlaps import overlaps


def reading(lab, panel):
    return lab.page.locator(f'[data-panel="{panel}"] .reading').inner_text()


def test_a_drag_melts_the_jurys_advantage_and_leaves_the_students_alone(lab):
    lab.open("vote?trials=10").wait_for_text("examples; 10 trials")
    sentence, markers, midway = lab.sentence, lab.traces("simulation-vote"), []
    assert lab.curve("majority-wrong")[0].size == 3 and "only 3" in reading(lab, "jury")
    lab.drag("alike", 170, 1.5, lambda: midway.append(lab.curve("majority-wrong")[0].size))
    assert lab.settle().query["alike"] == "1" and 3 < midway[0] < 9
    assert lab.curve("majority-wrong")[0].size == 9 and "also 9" in reading(lab, "jury")
    assert lab.sentence == sentence and lab.traces("simulation-vote") == markers
    right, wrong = (lab.traces(f"juror-{name}")[0]["marker"] for name in ("right", "wrong"))
    assert right["symbol"] != wrong["symbol"]


def test_the_students_sliders_move_the_floor_and_the_calibration(lab):
    lab.open("vote?simulate=off&c=0").press("Pin").type("c", "0.5")
    assert lab.curve("floor")[1][0] < lab.curve("pinned-floor")[1][0] - 0.05
    assert "down from" in lab.sentence and "12 of 15" in reading(lab, "calibration")
    assert "4 of 5" in reading(lab.type("K", "5"), "calibration")
    lab.type("K", "inf")
    assert "infinitely many" in lab.sentence and "When 80%" in reading(lab, "calibration")


@pytest.mark.parametrize("size", [{}, PHONE], ids=["laptop", "phone"])
@pytest.mark.parametrize("query", ["", "c=0", "K=inf&sampling=bootstrap&c=0&alike=1"])
def test_the_first_screen_has_the_jury_its_slider_and_the_students(visit, site, size, query):
    lab = visit(site.url, **size).open(f"vote?simulate=off&{query}")
    plots = [lab.page.locator(f'[data-panel="{name}"] .plot') for name in ("jury", "mistakes")]
    assert all(0 < (box := plot.bounding_box())["y"] < 768 - box["height"] for plot in plots)
    assert in_sight(lab.control("alike").locator(".slider"))
    assert not lab.page.evaluate(CLIPPED) and not overlaps(lab.page)
