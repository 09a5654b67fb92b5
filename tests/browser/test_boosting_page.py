"""/boosting as a visitor drives it."""

import pytest

from components.lessons.file import packed, read_lesson
from tests.browser.test_layout import CLIPPED, PHONE, in_sight
from tests.support.overlaps import overlaps

PROJECTOR = {"viewport": {"width": 1024, "height": 768}}
LECTURE = """format = 1
title = "Boosting"
[[step]]
title = "Round by round"
link = "boosting?rounds=45&simulate=off"
says = "The trees have {{boosted-test}}, and the linear students {{boosted}}."
action = "play"
[[step]]
title = "Exactly"
link = "boosting?simulate=off"
says = "Linear students."
panel = "exact"
"""


@pytest.mark.parametrize(
    ("screen", "mode"),
    [({}, ""), (PHONE, ""), (PROJECTOR, "present")],
    ids=["laptop", "phone", "projector"],
)
def test_step_adds_one_tree(visit, site, screen, mode):
    lab = visit(site.url, **screen).open(f"boosting?rounds=0&simulate=off&mode={mode}")
    lab.wait_for_text("Before any tree, both")
    assert in_sight(lab.reach("Step", exact=True)) and not lab.traces("new-tree")
    lab.press("Step").wait_for_text("With 1 stump,")
    assert len(set(lab.settle().curve("new-tree")[1])) == 2
    assert not lab.page.evaluate(CLIPPED) and not overlaps(lab.page)
    assert lab.press("Step back").press("Step back").query["rounds"] == "0"


def test_play_stops_at_the_sliders_end_and_starts_again_from_beyond_it(lab):
    lab.open("boosting?rounds=46&simulate=off").press("Play").wait_for_text("With 50 stumps")
    lab.reach("Play", exact=True).wait_for()
    assert lab.settle().query["rounds"] == "50"
    lab.type("rounds", "120").wait_for_text("With 120 stumps")
    lab.reach("Play", exact=True).click()
    lab.until("() => /With \\d\\d? stump/.test(document.querySelector('.sentence').textContent)")


def test_a_clicker_plays_the_rounds_and_goes_on(visit, site):
    lesson = packed(read_lesson(LECTURE.encode()))
    lab = visit(site.url, **PROJECTOR).open(f"?lesson=link&step=1&mode=present#{lesson}")
    lab.page.keyboard.press("PageDown")
    lab.until("() => location.search.includes('rounds=50')")
    lab.settle().page.keyboard.press("PageDown")
    lab.page.locator('.main[data-panel="exact"] .js-line').first.wait_for(state="attached")
    assert not overlaps(lab.settle().page)


def test_boosting_chases_a_dot_that_is_added(lab):
    lab.open("boosting?depth=3&simulate=off").press("Add")
    plot = lab.page.locator(".main .nsewdrag").bounding_box()
    lab.page.mouse.click(plot["x"] + 0.75 * plot["width"], plot["y"] + 0.1 * plot["height"])
    lab.wait_for_text("misses the wild dot by 0.0")
    assert len(lab.settle().curve("residuals")[0]) == 31


def test_fig_1b_leads_to_the_exact_plot_where_one_slider_shows_both_cures(lab):
    lab.open("large-ensemble?lambda=0.3&simulate=off").reach("Try boosting", "link").click()
    lab.wait_for_text("hide data gains next to nothing")
    lab.wait_for_text("100 trials")
    assert "hide data gives 0.36" in lab.type("lambda", "0.05").sentence


def test_a_choice_brings_its_plot_into_sight(lab):
    exact, main = map(lab.page.locator, ('[data-panel="exact"] .plot', ".main .plot"))
    lab.open("boosting?simulate=off").press("And linear students who overfit?")
    assert in_sight(exact)
    lab.press("What helps trees that overfit?")
    assert in_sight(main) and not in_sight(exact)
    lab.drag("lambda", -20).settle()
    assert in_sight(exact)


def test_the_next_preset_takes_the_wild_dot_away_but_not_the_users_dot(lab):
    lab.open("boosting?simulate=off&edits=add1_0.5_1").press("What helps trees that overfit?")
    assert lab.query["edits"] == "add1_0.5_1"
    assert lab.press("What does one wild dot do?").query["edits"] == "add1_0.75_2"
    assert "edits" not in lab.press("What helps trees that overfit?").query
