"""A student's copy asks the same questions, and holds no answer."""

from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.lessons.file import checked, read_lesson, unpacked, write_lesson
from components.lessons.library import Library
from components.lessons.questions import answered_steps, digest
from components.lessons.student_copy import student_copy
from tests.support.channels import ask

SECRETS = {"answer", "check", "expected", "correct", "within", "within_percent"}
LINKS = {"posed": "large-ensemble?c=0.25", "secret": "large-ensemble?c=0.4321"}
TOLERANCES = st.sampled_from([{}, {"within": 0.0}, {"within": 0.5}, {"within_percent": 5.0}])
KINDS = st.one_of(
    st.sampled_from([{}, {"takes": "text"}, {"takes": "number"}]),
    st.builds(
        dict.__or__,
        st.sampled_from([{"check": "secret.ensemble"}, {"check": "ensemble"}, {"expected": 0.0}]),
        TOLERANCES,
    ),
    st.fixed_dictionaries(
        {"choices": st.sampled_from([["a", "b"], ["a", "{{posed.c}}"]])},
        optional={"correct": st.integers(1, 2)},
    ),
)
QUESTIONS = st.fixed_dictionaries(
    {"asks": st.sampled_from(["Why?", "And at {{posed.c}}?"])},
    optional={
        "answer": st.sampled_from(["Hush.", "Hush: {{secret.ensemble}}, {{posed.ensemble}}."]),
        "says": st.sampled_from(["Look.", "Set c to {{posed.c}}."]),
        "show_plot": st.booleans(),
        "hide_readouts": st.booleans(),
        "markdown": st.booleans(),
    },
)
STEPS = st.one_of(st.just({"says": "Look."}), st.builds(dict.__or__, QUESTIONS, KINDS)).map(
    lambda keys: {"title": "S", "link": "large-ensemble", "compare": LINKS} | keys
)


@given(st.lists(STEPS, min_size=1, max_size=4))
def test_a_copy_keeps_the_digest_and_loses_every_answer(steps):
    lesson = checked({"title": "T", "step": steps})
    text = write_lesson(student_copy(lesson))
    copy = read_lesson(text.encode())
    assert digest(copy) == digest(lesson)
    assert list(answered_steps(copy)) == list(answered_steps(lesson))
    assert all(SECRETS.isdisjoint(step.given()) for step in copy.step)
    assert "Hush" not in text and "4321" not in text
    assert student_copy(copy) == copy


def test_a_copy_hides_the_readouts_that_give_an_answer_away():
    step = {"title": "S", "link": "large-ensemble?c=0.3", "asks": "How large?", "check": "ensemble"}
    steps = [step, step | {"hide_readouts": False}, {"title": "S", "link": "start"}]
    copy = student_copy(checked({"title": "T", "step": steps}))
    assert [one.hide_readouts for one in copy.step] == [True, False, None]


@pytest.mark.slow
def test_the_page_gets_one_copy_from_a_name_and_from_a_draft(client):
    lesson = Library().find("exercises")
    reply = ask(client, "lesson", task="student_copy", name="exercises")
    assert reply == ask(client, "lesson", task="student_copy", draft=asdict(lesson))
    assert read_lesson(reply["file"].encode()) == unpacked(reply["packed"]) == student_copy(lesson)


@pytest.mark.parametrize("keys", [{"title": ""}, {"asks": "?", "check": "nothing"}])
def test_an_unfinished_draft_has_no_copy(client, keys):
    draft = {"title": "T", "step": [{"title": "S", "link": "large-ensemble"} | keys]}
    reply = ask(client, "lesson", task="student_copy", draft=draft)
    assert reply["refusal"].startswith("Step 1") and not reply["file"] and not reply["packed"]
