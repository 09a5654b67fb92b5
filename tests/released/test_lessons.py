"""Lesson files of format 1, links that hold them, and the names that they can quote."""

from pathlib import Path

import pytest
from pytest import approx

from components.lessons.step_links import read_step_link
from components.server.factory import create_app
from tests.released.records import recorded
from tests.support.channels import ask
from tests.support.lessons import readouts

FILE = Path(__file__).with_name("data") / "format-1.toml"
LESSONS = recorded("lessons")


@pytest.fixture(scope="module")
def host():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ENSEMBLE_LAB_LESSONS", str(FILE.parent))
        return create_app().server.test_client()


@pytest.mark.parametrize("name", ["format-1", "link"])
def test_format_1_opens_whole_from_a_folder_and_from_a_link(host, name):
    def step(number):
        query = f"?lesson={name}&step={number}"
        page = ask(host, "open", path="", query=query, packed_lesson=LESSONS["packed"])
        assert not page["state"]["messages"]
        return page["lesson"] | {"view": page["view"]["name"]} | page["state"]["values"]

    first, second, third, fourth = map(step, range(1, 5))
    assert (
        first.items()
        >= {
            "title": "Less data, less error",
            "says": "Ten students each see 70% of the data.",
            "asks": "Is their average better than with all of it?",
            "answer": "Yes.",
            "view": "large-ensemble",
            "c": "0.3",
            "K": "10",
        }.items()
    )
    assert second["says"] == (
        "With σ² = 0.1 the plain average has 0.459.\n"
        "Holding out 20% gives it 0.692. The set {1, 2} and {{7*7}} stay as they are."
    )
    assert (third["view"], third["epoch"], third["action"]) == ("xor", "0", "play")
    assert fourth["exercise"] == {
        "value": approx(0.179, abs=5e-4),
        "within": 0.01,
        "shown": "0.179",
    }


@pytest.mark.slow
@pytest.mark.parametrize("name", LESSONS["steps"])
def test_a_built_in_lessons_steps_keep_their_numbers(client, name):
    for number, link in enumerate(LESSONS["steps"][name], 1):
        page = ask(client, "open", path="", query=f"lesson={name}&step={number}")
        assert page["view"]["name"] == link.partition("?")[0]
        view, settings = read_step_link(link)
        assert all(page["state"]["values"][k] == p.write(settings[p]) for k, p in view.own.items())


@pytest.mark.parametrize("link", LESSONS["readouts"])
def test_readouts_and_panels_keep_their_names(link):
    view, settings = read_step_link(link)
    assert {*LESSONS["readouts"][link]} <= readouts(view, settings).keys()
    assert {*LESSONS["panels"][view.name]} <= view.panels.keys()
