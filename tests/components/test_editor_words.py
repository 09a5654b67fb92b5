"""What the editor says of a step: in its own labels, and as the class will read it."""

import base64
import re
import tomllib
from dataclasses import fields

import pytest

from components.lessons.file import unpacked
from components.lessons.labels import LESSON_LABELS, STEP_LABELS
from components.lessons.lesson import Lesson, LessonStep
from tests.components.test_lesson_channel import STEP, reviewed, written
from tests.support.channels import ask
from tests.support.servers import ROOT

ASKS = {"asks": "Which?"}
TWO = ASKS | {"choices": ["a", "b"]}
# Some keys are also plain words, such as "link", and a message may use those as words.
FILE_WORDS = re.compile(r"\w_\w|\b(keys?|under|says|asks|takes|expected|panel|quotes|TOML)\b| = ")


def test_every_key_has_a_label_that_the_editor_shows():
    assert STEP_LABELS.keys() == {one.name for one in fields(LessonStep)}
    assert LESSON_LABELS.keys() == {one.name for one in fields(Lesson)}
    scripts = (ROOT / "components/views/lessons").glob("*.js")
    shown = "".join(path.read_text("utf-8") for path in scripts)
    labels = {*STEP_LABELS.values(), *LESSON_LABELS.values()} - {"Steps", "Links to compare"}
    assert [label for label in labels if f'"{label}"' not in shown] == []


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"title": " "}, "Step title: this must not be empty"),
        ({"says": "x" * 1001}, "Words: this can have at most 1,000"),
        ({"says": "{{b.K}}"}, "Words: the step has no link named “b”"),
        ({"says": "{{K}}", "link": ""}, "Words: .* Add a link to compare"),
        ({"says": "$$x", "markdown": True}, r"Words: A formula that begins with \$\$"),
        ({"says": "$$a\nu$$", "markdown": True}, "Words: .* start it with a space"),
        ({"answer": "Yes."}, "Question: write the question"),
        ({"show_plot": True}, "Question: write the question"),
        (ASKS | {"takes": "essay"}, "Kind of question: choose one"),
        (TWO | {"check": "c"}, "Kind of question: .* two kinds"),
        (ASKS | {"takes": "text", "expected": 1}, "Kind of question: .* two kinds"),
        (ASKS | {"choices": ["a", " "]}, "Choices: fill in each choice"),
        (ASKS | {"choices": [*"abcdefghi"]}, "Choices: there can be at most 8"),
        (TWO | {"correct": 3}, "Choices: mark the right one again"),
        (ASKS | {"expected": "many"}, "Right number: .* 0.18, 18% or 1/9"),
        (ASKS | {"expected": 1, "check": "c"}, "Right number: empty this"),
        (ASKS | {"within": "five"}, "Allowed difference: .* such as 5%"),
        (ASKS | {"within": "500%"}, "Allowed difference: this can be at most 100%"),
        (ASKS | {"within": 1, "within_percent": 5}, "Allowed difference: the step has two"),
        ({"panel": "map"}, "Plot to show large: .* Choose from the list"),
        ({"panel": "error", "link": ""}, "Plot to show large: this needs a view"),
        ({"action": "play"}, "Play the training before the next step: .* nothing to play"),
        ({"minutes": "two"}, "Minutes: this must be a valid number"),
        ({"compare": {"b": ""}}, "Link “b”: this must not be empty"),
        ({"compare": dict.fromkeys("abcde", "start")}, "Links to compare: .* at most 4"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_problem_names_its_field_in_the_editor_and_in_the_preview(client, keys, message):
    review = reviewed(client, True, **keys)
    ((key, text),) = review["problems"].items()
    said = f"{review['labels'][key]}: {text}"
    assert re.match(message, said) and not FILE_WORDS.search(said)
    assert unpacked(written(client, STEP | keys)["packed"]).step[0].says.endswith(said)
    copy = ask(client, "lesson", task="student_copy", draft={"title": "T", "step": [STEP | keys]})
    assert copy["refusal"] == f"Step 1, {said}"


@pytest.mark.parametrize(
    ("keys", "within", "accepted"),
    [
        ({"expected": 40, "within": "5%"}, 5, "Answers from 38 to 42 count"),
        ({"expected": -40, "within": "± 2,5 %"}, 2.5, "Answers from −41 to −39 count"),
        ({"check": "c", "within": "10%"}, 10, "Answers from 0.27 to 0.33 count"),
        ({"expected": 123456, "within": 1}, None, "Answers from 123455 to 123457 count"),
        ({"expected": 40, "within_percent": "5%"}, 5, "Answers from 38 to 42 count"),
        ({"expected": 0, "within": "5%"}, 5, "Only 0 itself"),
    ],
)
def test_one_box_takes_a_number_or_a_percentage(client, keys, within, accepted):
    assert reviewed(client, **ASKS | keys)["accepted"].startswith(accepted)
    (step,) = tomllib.loads(written(client, STEP | ASKS | keys)["file"])["step"]
    assert step.get("within_percent") == within and ("within" in step) == (within is None)


def test_a_file_with_a_percentage_under_within_is_told_the_key_and_can_be_mended(client):
    file = b'format = 1\ntitle = "T"\n[[step]]\ntitle = "S"\nasks = "?"\nwithin = "5%"'
    reply = ask(client, "lesson", task="open", file=base64.b64encode(file).decode())
    assert "within_percent = 5" in reply["refusal"]
    assert reply["draft"]["step"][0]["within_percent"] == 5


def test_each_text_has_its_own_reading_or_its_own_mistake(client):
    texts = {"says": "![a](b)", "asks": "$$x", "answer": "Plain.", "choices": ["$x^{{K}}$", "b"]}
    review = reviewed(client, markdown=True, **texts)
    assert review["problems"].keys() == {"says", "asks"}
    assert [*review["readings"]] == ["choices.0"] and "msup" in str(review["readings"])
    plain = reviewed(client, **texts)
    assert not plain["problems"] and "$x^10$" in str(plain["readings"])


def test_a_review_tells_if_the_view_gives_the_answer_away_whatever_the_author_chose(client):
    def gives_away(**keys):
        return reviewed(client, True, **ASKS | keys)["gives_away"]

    assert gives_away(check="ensemble", hide_readouts=False) is True
    assert gives_away(expected=123, hide_readouts=True) is False


@pytest.mark.parametrize(("sampling", "name"), [("random", "Held-out share"), ("bootstrap", "Cut")])
def test_lists_name_a_control_as_the_view_does(client, sampling, name):
    review = reviewed(client, True, link=f"large-ensemble?sampling={sampling}")
    (label,) = (label for key, label, _ in review["readouts"] if key == "c")
    assert label.startswith(name) and dict(review["controls"])["c"].startswith(name)
