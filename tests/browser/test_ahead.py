"""Drags that do not wait for the network."""

import math

import pytest
from pytest import approx

import theory
from tests.support.menus import choose, reveal
from tests.support.servers import procfile_server


@pytest.fixture(scope="module")
def site():
    """One of its own, since a server that other tests keep busy gives no snapshots."""
    with procfile_server(1) as running:
        yield running


def with_neighbours(lab, key):
    with lab.page.expect_response(lambda reply: reply.url.endswith("/api/ahead")):
        lab.thumb(key).hover()
    lab.page.wait_for_timeout(300)
    return lab.settle()


def assert_matches_its_controls(lab):
    decay, share = (lab.box(key).input_value() for key in ("lambda", "c"))
    c, drawn = lab.curve("ensemble")
    students = theory.Ensemble(1, 0.2, float(decay), 0, c[:, None], size=math.inf)
    assert drawn == approx(theory.generalization_error(students), rel=1e-5)
    assert lab.curve("cursor")[0] == approx([float(share)])
    lab.until(f"location.search.includes('c={share}&lambda={decay}&')")


def test_moves_are_drawn_while_the_server_answers_nothing(lab):
    with_neighbours(lab.open("large-ensemble?simulate=off"), "lambda")
    unanswered = []
    lab.page.route("**/api/*", lambda route: unanswered.append(route))
    for _ in range(2):
        lab.thumb("lambda").press("ArrowRight")
    assert float(lab.settle().box("lambda").input_value()) > 0.05
    assert_matches_its_controls(lab)
    assert not [route for route in unanswered if route.request.url.endswith("/api/update")]
    for route in unanswered:
        route.continue_()


def test_snapshots_of_older_settings_are_never_shown(lab):
    lab.open("large-ensemble?simulate=off").add_latency(300)
    for key, pixels in (("lambda", 70), ("c", 90), ("lambda", -50), ("c", -40), ("lambda", 30)):
        lab.drag(key, pixels, seconds=0.8)
    assert_matches_its_controls(lab.settle())
    with_neighbours(lab, "c").type("lambda", "0.0123").thumb("c").press("ArrowLeft")
    assert lab.settle().query["lambda"] == "0.0123"
    assert_matches_its_controls(lab)


def test_a_move_that_a_snapshot_answered_follows_the_user_and_is_one_step_back(lab):
    with_neighbours(lab.open("large-ensemble?simulate=off"), "alpha").thumb("alpha").press(
        "ArrowUp"
    )
    alpha = lab.settle().box("alpha").input_value()
    assert choose(lab, "learning-noise").box("alpha").input_value() == alpha != "1"
    for expected in (alpha, "1"):
        lab.page.go_back()
        assert lab.settle().box("alpha").input_value() == expected


def test_pointing_at_a_slider_of_a_view_that_is_being_left(lab):
    lab.open("large-ensemble?simulate=off").add_latency(1500)
    reveal(lab, "networks").click()
    lab.thumb("alpha").hover()
    assert lab.settle().traces() and not lab.problems
