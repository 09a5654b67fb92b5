"""Readouts are hidden where they print the answer, and stay where an experiment needs them."""

from dataclasses import replace
from typing import Any
from unittest.mock import Mock

import pytest

from components.jobs.orders import job_orders
from components.lessons.giveaways import hides_plot, hides_readouts, reveals
from components.lessons.lesson import Lesson, LessonStep
from components.lessons.library import BUILT_IN, read_file
from components.lessons.readouts import numbers_in, view_values
from components.lessons.shown_step import show_step
from components.lessons.step_values import StepValues
from components.lessons.student_copy import student_copy

HOLD_OUT = "large-ensemble?lambda=0.1"  # its best share is 0.179
PEAK = "learning-curves?lambda=0&c=0.75&K=1"  # a section says that 34 students are needed
VOTE = {"choices": ["About 5%", "About 18%", "About 50%"], "correct": 2}


def hides(step: LessonStep) -> bool:
    return hides_readouts(step, StepValues(step, view_values))


@pytest.mark.parametrize(
    ("link", "keys", "hidden"),
    [
        (HOLD_OUT, {"check": "optimum-at"}, True),
        (HOLD_OUT, {"check": "optimum-at", "hide_readouts": False}, False),
        (HOLD_OUT, {"check": "lambda"}, False),
        (HOLD_OUT, {"check": "a.optimum-at", "compare": {"a": f"{HOLD_OUT}&c=0.5"}}, True),
        (HOLD_OUT, {"check": "a.ensemble", "compare": {"a": f"{HOLD_OUT}&c=0.179"}}, True),
        (HOLD_OUT, {"check": "a.ensemble", "compare": {"a": f"{HOLD_OUT}&c=0.6"}}, False),
        (HOLD_OUT, {"expected": 0.18}, True),
        (HOLD_OUT, {"expected": 0.1}, False),
        (HOLD_OUT, {"expected": 0.77}, False),
        (PEAK, {"expected": 34.0}, True),
        (HOLD_OUT, {"takes": "number"}, False),
        (HOLD_OUT, {"takes": "number", "hide_readouts": True}, True),
        (HOLD_OUT, VOTE | {"show_plot": True}, True),
        (HOLD_OUT, VOTE | {"show_plot": True, "correct": 3}, False),
        (HOLD_OUT, {"choices": ["{{optimum-at}}", "0.9"], "correct": 1, "show_plot": True}, True),
    ],
)
def test_readouts_are_hidden_if_they_print_the_answer(
    link: str, keys: dict[str, Any], hidden: bool
) -> None:
    assert hides(LessonStep("Title", link, asks="What?", **keys)) is hidden


def test_one_computation_gives_a_links_readouts_and_what_it_prints(
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    orders = Mock(wraps=job_orders)
    monkeypatch.setattr("components.lessons.readouts.job_orders", orders)
    step = LessonStep("Title", HOLD_OUT, asks="At {{lambda}}?", expected=0.18)
    shown = show_step("x", Lesson("T", [step]), 1)
    assert shown.asks == "At 0.1?" and shown.hides_readouts
    assert orders.call_count == 1


def test_the_built_in_experiments_keep_their_readouts() -> None:
    assert not any(map(hides, read_file(BUILT_IN["exercises"]).step[:4]))


def test_a_poll_reveals_its_plot_but_a_students_copy_reveals_nothing() -> None:
    poll = LessonStep("Title", HOLD_OUT, asks="What?", choices=["This", "That"])
    marked = [
        replace(poll, correct=1),
        replace(poll, correct=1, hide_readouts=False),
        replace(poll, choices=[], check="optimum-at"),
    ]
    copied = student_copy(Lesson("Title", [poll, *marked])).step
    assert all(map(reveals, marked))
    assert [(hides_plot(one), reveals(one)) for one in copied] == [
        (True, True),
        (True, False),
        (True, False),
        (False, False),
    ]


def test_numbers_are_read_as_the_page_writes_them() -> None:
    found = numbers_in("From −0.5 to 1,200, or 18% of 2e−3; not w0 or σ².")
    assert found == {"−0.5": -0.5, "1,200": 1200, "18%": 0.18, "2e−3": 0.002}
