"""Edits of data points: their text, their limits, and the points that they leave."""

import numpy as np
import pytest

from components.model.intents import EditPoint
from components.model.parameters import BadValue
from components.model.point_edits import MAX_EDITS, PointEdits, apply_edits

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
