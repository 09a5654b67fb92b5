"""Edits of data points: their text, their limits, and the points that they leave."""

import csv
import io

import numpy as np
import pytest
from pytest import approx

from components.framework.editing import Editor
from components.framework.intents import Advance, EditPoint, Reset, Run, Set, UsePreset
from components.framework.links import from_link
from components.framework.parameters import BadValue
from components.framework.point_edits import MAX_EDITS, PointEdits, apply_edits
from components.views.catalog import VIEWS
from tests.support.channels import finish
from theory import networks

EDITS = PointEdits(x=(0, 1), y=(-5, 5), drawn=8, least=3, labelled=True)
DRAWN, LABELS = np.linspace(0, 1, 16).reshape(8, 2), np.arange(8) % 2


def test_any_run_of_intents_gives_the_points_that_doing_them_by_hand_would():
    rng, edits = np.random.default_rng(0), ()
    by_hand = {k + 1: [*DRAWN[k], LABELS[k]] for k in range(8)}
    rows = {}
    for action in rng.choice(["add", "move", "flip", "remove"], 300, p=[0.1, 0.4, 0.42, 0.08]):
        point, (x, y) = int(rng.choice(list(by_hand))), rng.random(2).round(3).tolist()
        edits = EDITS.read(EDITS.write(EDITS.after(edits, EditPoint(action, point, x, y, 1))))
        if action == "add":
            by_hand[max({*range(-MAX_EDITS, 0)} - {*by_hand})] = [x, y, 1]
        elif action == "move":
            by_hand[point][:2] = x, y
        elif action == "flip":
            by_hand[point][2] ^= 1
        else:
            del by_hand[point]
        found = apply_edits(edits, DRAWN, LABELS)
        table = np.column_stack([found.at, found.labels]).tolist()
        assert dict(zip(found.ids, table, strict=True)) == by_hand
        for point, row in zip(found.ids, found.rows, strict=True):
            assert rows.setdefault(row, point) == point and row < 8 + MAX_EDITS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("shove3", "not “shove3”"),
        ("move3_0.5", "not “move3_0.5”"),
        ("move3_nan_0", "not “move3_nan_0”"),
        ("remove0", "not “remove0”"),
        ("move3_2_0", "x must be from 0 to 1"),
        ("add1_0_inf_1", "y must be from -5 to 5"),
        ("add1_0_0_2", "a label must be 0 or 1"),
        ("flip9", "at most 8"),
        ("flip3,remove3", "“remove3”, against an earlier edit"),
        ("flip1," * 41, "41 edits, and the limit is 40"),
    ],
)
def test_a_bad_text_is_told_its_cause(text, cause):
    with pytest.raises(BadValue, match=cause):
        EDITS.read(text)


def test_at_the_limit_an_edited_point_still_moves():
    full = EDITS.read(",".join(f"add{n + 1}_0_0_1" for n in range(MAX_EDITS)))
    with pytest.raises(BadValue, match="at most 40 edits"):
        EDITS.after(full, EditPoint("flip", 1))
    assert str(EDITS.after(full, EditPoint("move", -3, 7, 0.12345))[-1]) == "add3_1_0.123_1"


def editor_of(name, query, *intents):
    editor = Editor(VIEWS[name], from_link(VIEWS[name], query)[0])
    for intent in intents:
        editor.apply(intent)
    return editor


def test_edits_outlast_new_data_and_presets_and_reset_says_that_it_clears_them():
    intents = Advance("seed"), Set("dataset", "moons"), UsePreset("What if they are cautious?")
    editor = editor_of("forests", "edits=flip3,remove4", *intents)
    assert len(editor.settings.edits) == 2
    editor.apply(Reset())
    assert not editor.settings.edits and "cleared 2 edits" in editor.messages["edits"]


@pytest.mark.parametrize("name", ["networks", "forests"])
def test_a_preset_keeps_the_users_points_and_shows_as_chosen(name):
    view = VIEWS[name]
    query = "dataset=moons&points=50&label_noise=0.3&jitter=0.5&seed=4&edits=flip3&K=2&c=0.9"
    before = editor_of(name, query).settings.data
    for preset in view.presets:
        editor = editor_of(name, query, UsePreset(preset))
        assert not editor.messages and view.preset_in_use(editor.settings) == preset
        assert editor.settings.size > 2
        assert all(map(np.array_equal, editor.settings.data, before))


def test_a_step_of_the_story_keeps_the_data_and_says_that_it_clears_edits():
    editor = editor_of("start", "sigma2=0.5&seed=4&learner=trees&edits=remove3", Run("story-5"))
    s = editor.settings
    assert (s.noise, s.seed, s.learner, s.edits) == (0.5, 4, "trees", ())
    assert "cleared 1 edit" in editor.messages["edits"]


def test_enough_points_are_left_however_they_are_taken():
    editor = editor_of("forests", "points=10", *(EditPoint("remove", n) for n in range(1, 7)))
    assert len(editor.settings.edits) == 5 and "At least 5 points" in editor.messages["edits"]
    six = "edits=" + ",".join(f"remove{n}" for n in range(1, 7))
    assert "At least 5" in from_link(VIEWS["forests"], f"points=10&{six}")[1]["edits"]
    assert "At least 5" in editor_of("forests", six, Set("points", "10")).messages["points"]


def test_the_networks_train_on_the_edited_points_and_the_chasers_are_counted():
    X, y, X_test, y_test = networks.draw_data(networks.Task(points=30))
    X, y = np.vstack([X[1:], [1.5, 0]]), np.append(y[1:], 0)
    y[3] ^= 1
    plan = networks.Recipe(8, test_fraction=0.4)
    state = networks.train(plan, X, y, networks.start(plan), 200)
    there = networks.outputs(plan, state, X[-1:])[:, 0]
    chasers = np.flatnonzero((there < 0.5) & networks.seen(plan, 30)[:, -1]).tolist()
    error = np.mean((networks.outputs(plan, state, X_test).mean(axis=0) - y_test) ** 2)

    query = "points=30&K=8&c=0.4&epochs=200&edits=remove1,flip5,add1_1.5_0_0"
    shown = finish(VIEWS["networks"].jobs[0], editor_of("networks", query).settings)[0].result
    caption, maps = shown.blocks["members"]
    assert 1 < len(chasers) < 8 and maps.outlined == chasers and maps.spot == (0.75, 0.5)
    assert caption.text.startswith(f"{len(chasers)} of 8 networks chase")
    assert shown.named("errors", "ensemble").y[-1] == approx(error, rel=1e-5)
    assert "30 training points, with your edits" in shown.blocks["tables"][1].caption


@pytest.mark.slow
def test_an_export_has_the_edited_points_and_a_pin_keeps_its_own(client):
    def rows(query):
        text = client.get(f"/export/forests.csv?K=3&points=20&{query}").text
        found = {}
        for row in csv.DictReader(io.StringIO(text)):
            found.setdefault(row["series"], []).append((row["x"], row["y"], row["z"]))
        return found

    plain, edited = rows(""), rows("edits=add1_2_2_0&pin=K%3D3%26points%3D20")
    assert edited["label-0"] == plain["label-0"] + edited["edited"]
    assert edited["pinned-ensemble-map"] == plain["ensemble-map"] != edited["ensemble-map"]
