"""What the page of lessons asks the server."""

import base64
from dataclasses import asdict, fields

import pytest

import theory
from components.lessons.draft import Draft, DraftStep
from components.lessons.file import read_lesson, unpacked
from components.lessons.lesson import Lesson, LessonError, LessonStep
from components.lessons.library import Library
from components.lessons.shown_step import show_step
from components.server.factory import create_app
from components.server.services import Services
from components.text import number
from tests.released.test_lessons import FILE
from tests.support.channels import ask, outcome
from tests.support.work import no_room_for_files

STEP = {"title": "S", "link": "large-ensemble?c=0.3&K=10"}


def opened(client, content):
    return ask(client, "lesson", task="open", file=base64.b64encode(content).decode())


def written(client, *steps, title="T"):
    return ask(client, "lesson", task="write", draft={"title": title, "step": list(steps)})


def reviewed(client, readouts=False, **keys):
    return ask(client, "lesson", task="review", step=STEP | keys, readouts=readouts)["review"]


def test_a_draft_has_every_key_of_the_format():
    for draft, kind in ((Draft, Lesson), (DraftStep, LessonStep)):
        assert {one.name for one in fields(draft)} == {one.name for one in fields(kind)}


def test_the_list_has_the_hosts_files_and_no_answers(tmp_path):
    (tmp_path / "week9.toml").write_bytes(FILE.read_bytes())
    (tmp_path / "broken.toml").write_text("format = 2")
    client = create_app(Services(lessons=Library(tmp_path))).server.test_client()
    listing = ask(client, "lesson", task="list")["listing"]
    lessons = {one["name"]: one for one in listing["lessons"]}
    built_in = ["ensemble-methods", "homework", "quick", "tour", "exercises"]
    assert list(lessons) == [*built_in, "broken", "week9"]
    kinds = {kind for name in built_in[:2] for _, kind in lessons[name]["steps"]}
    assert kinds == {"", "slide", "multiple choice", "exercise", "free text"}
    assert "broken.toml cannot be opened" in lessons["broken"]["problem"]
    assert [kind for _, kind in lessons["week9"]["steps"]] == [
        "prediction",
        "",
        "",
        "exercise",
    ]
    assert lessons["week9"]["minutes"] == 2.5 and "Yes." not in str(listing)
    assert "60 steps and 100,000 bytes" in listing["limits"]


def test_a_file_passes_through_the_editor_unchanged(client):
    reply = ask(client, "lesson", task="write", draft=opened(client, FILE.read_bytes())["draft"])
    original = read_lesson(FILE.read_bytes())
    assert read_lesson(reply["file"].encode()) == original == unpacked(reply["packed"])


def test_an_unfinished_draft_is_saved_previewed_and_opened_again(client):
    steps = [STEP | {"answer": "Yes."}, {"link": "//elsewhere", "minutes": "two"}, STEP]
    reply = written(client, *steps, title="")
    assert reply["refusal"] == "Lesson title: this must not be empty."
    first, second, third = unpacked(reply["packed"]).step
    assert "Question: write the question" in first.says and first.link == STEP["link"]
    assert second.link == "start" and third == LessonStep(**STEP)
    again = opened(client, reply["file"].encode())
    assert again["refusal"]
    assert again["draft"]["step"] == [asdict(DraftStep(**step)) for step in steps]


def test_a_file_that_the_editor_would_cut_down_is_only_refused(client):
    reply = opened(client, FILE.read_bytes().replace(b"asks =", b"ask =", 1))
    assert reply["refusal"].startswith("Step 1, ask: there is no such key") and not reply["draft"]


def test_limits_hold_back_the_link_but_not_the_file(client):
    assert "at most 60" in written(client, *[STEP] * 61)["refusal"]
    reply = written(client, *[STEP | {"says": "é" * 1000}] * 60)
    assert "at most 100,000 bytes" in reply["refusal"] and reply["file"] and not reply["packed"]
    assert "file is invalid: Base64" in outcome(client, "lesson", task="open", file="a")["error"]


def test_a_review_offers_what_the_view_has_with_the_engines_values(client):
    review = reviewed(client, True, compare={"b": "large-ensemble?c=0.3&K=1"})
    shown = {name: label for name, label, _ in review["readouts"]}
    for name, size in (("ensemble", 10), ("b.ensemble", 1)):
        error = theory.generalization_error(theory.Ensemble(1, 0.2, 0.05, 0, 0.3, size=size))
        assert shown[name].endswith(f" = {number(error)}")
    assert list(dict(review["panels"])) == ["error", "cloud"] and "c" in dict(review["controls"])
    assert not review["plays"] and reviewed(client, link="xor")["plays"]


@pytest.mark.parametrize(
    "keys",
    [
        {"says": "{{ensemble}}, {{ c% }}, {{b.K}} and {{7*7}}"},
        {"says": "{{eror}}"},
        {"asks": "?", "answer": "{{b.eror}}"},
        {"asks": "?", "check": "b.K"},
    ],
)
def test_a_review_says_what_giving_the_step_would(client, keys):
    keys = keys | {"compare": {"b": "large-ensemble"}}
    review = reviewed(client, **keys)
    try:
        says = show_step("x", Lesson("T", [LessonStep(**STEP | keys)]), 1).says
    except LessonError as problem:
        ((key, text),) = review["problems"].items()
        assert key in keys and str(problem).startswith(f"Step 1, {key}: {text[:50]}")
    else:
        read = [node["props"]["children"] for node in review["readings"].get("says", [])]
        assert read == ([[says]] if says else []) and not review["problems"]


def test_only_computing_waits_for_a_place():
    services = Services()
    client = create_app(services).server.test_client()
    reviewed(client, says="{{ensemble}}")
    with no_room_for_files(services):
        assert reviewed(client, says="Now {{members}}")["readings"]
        assert not reviewed(client, link="networks")["problems"]
        slow = STEP | {"link": "networks", "says": "{{ensemble}}"}
        assert outcome(client, "lesson", task="review", step=slow)["busy"]
