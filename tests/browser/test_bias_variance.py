"""/bias-variance as a visitor drives it."""

import numpy as np
import pytest

from tests.browser.test_layout import CLIPPED, PHONE, in_sight
from tests.browser.test_uncertainty import PIXEL, click
from tests.support.overlaps import overlaps
from theory.simulation.repeated_fits import draw_data_set


def test_new_data_adds_a_fit_with_its_dots_and_bagging_lowers_the_variance(lab):
    dots = lab.open("bias-variance").curve("data")[1]
    assert len(lab.press("New data").traces("fits")) == 21
    assert not np.allclose(lab.curve("data")[1], dots)
    variance = lab.curve("variance")[1]
    lab.control("bagging").get_by_role("switch").click()
    assert lab.settle().sentence.startswith("Bagging lowers the variance")
    assert np.allclose(lab.curve("unbagged-variance")[1], variance)
    assert lab.curve("variance")[1][-1] < variance[-1] / 2
    (best,), (least,) = lab.curve("optimum")
    assert click(lab, "parts", best, least).query["flexibility"] == f"{best:g}"


def test_the_fits_follow_the_thumb(lab):
    before, during = lab.open("bias-variance").curve("mean-fit")[1], []
    lab.drag("flexibility", -110, 1.5, lambda: during.append(lab.curve("mean-fit")[1]))
    assert not np.allclose(during[0], before)
    assert "Most of it is bias" in lab.settle().sentence


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["laptop", "phone"])
def test_pointing_at_a_student_shows_its_bootstrap_sample(visit, site, screen):
    lab = visit(site.url, **screen).open("bias-variance").press("See a bootstrap")
    assert not lab.page.evaluate(CLIPPED) and not overlaps(lab.page)
    curves = lab.traces("fits")
    student = int(np.argmax([max(one["y"][10:-10]) for one in curves]))
    x, y = (curves[student][axis][10:-10] for axis in "xy")
    at = lab.page.evaluate(PIXEL, ["fit", x[np.argmax(y)], max(y)])
    (lab.page.touchscreen.tap if screen else lab.page.mouse.move)(*at)
    counts = draw_data_set(0.2, 0, 19).counts[student]
    lab.wait_for_text(f"{np.sum(counts == 0)} left out (out-of-bag)")
    lab.wait_for_text(f"{np.sum(counts > 1)} drawn twice or more")


def test_a_projector_shows_both_plots(visit, site):
    lab = visit(site.url, viewport={"width": 1024, "height": 768})
    lab.open("bias-variance?mode=present&bagging=on")
    for panel in ("fit", "parts"):
        assert in_sight(lab.page.locator(f'[data-panel="{panel}"] .plot'))
    assert in_sight(lab.reach("New data")) and not overlaps(lab.page)
