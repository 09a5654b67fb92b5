"""Snapshots fetched ahead of a thumb are the replies that its moves would have got."""

import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.server.differences import differences
from components.server.factory import create_app
from tests.support.channels import ask, snapshots_in

VALUES = st.recursive(
    st.none() | st.integers(0, 2) | st.sampled_from(["a", "b"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("xy"), inner),
)


@pytest.fixture(scope="module")
def client():
    return create_app().server.test_client()


@given(old=st.dictionaries(st.just("x"), VALUES), new=st.dictionaries(st.just("x"), VALUES))
def test_differences_lead_from_any_reply_to_any_other(old, new):
    batch = {"snapshots": [[*differences(None, old)], [*differences(old, new)]]}
    assert snapshots_in(batch) == [old, new]


@pytest.mark.parametrize(
    ("view", "key", "student"),
    [
        ("large-ensemble", "lambda", None),
        ("large-ensemble", "c", None),
        ("weights", "sigma2", None),
        ("start", "K", None),
        ("builder", "T", 1),
    ],
)
def test_snapshots_are_the_replies_to_moves(client, view, key, student):
    stops = ask(client, "open", path=view, query="")["view"]["controls"][key]["stops"][2:30:7]
    batch = ask(client, "ahead", view=view, link="seed=4", key=key, student=student, stops=stops)
    moves = ({"type": "set", "key": key, "text": stop, "student": student} for stop in stops)
    other = create_app().server.test_client()  # which shares no cache
    replies = [ask(other, "update", view=view, link="seed=4", intents=[move]) for move in moves]
    assert snapshots_in(batch) == replies


def test_a_cursors_curves_are_sent_once(client):
    stops = ["0.2", "0.21"]
    batch = ask(client, "ahead", view="large-ensemble", link="", key="c", stops=stops)
    whole, changes = (len(orjson.dumps(one)) for one in batch["snapshots"])
    assert changes < whole / 4


def test_a_snapshot_at_the_starting_value_still_says_what_to_remember(client):
    batch = ask(client, "ahead", view="weights", link="T=0.3", key="T", stops=["0.3"])
    assert [*snapshots_in(batch)[0]["amendments"].values()] == ["0.3"]


def test_a_batch_is_bounded_by_its_cost(client):
    def count(view, link):
        stops = [f"1.{n:02}" for n in range(32)]
        return len(
            ask(client, "ahead", view=view, link=link, key="alpha", stops=stops)["snapshots"]
        )

    assert count("landscape", "K=1000&N=100&spectrum=1&sampling=rotated") == 0
    assert 0 < count("width", "") < 32 == count("large-ensemble", "")
