"""The page's requests, without a browser."""

import re
from functools import reduce
from operator import getitem

import orjson

USUAL = {
    "open": {},
    "update": {"intents": [], "hidden_students": []},
    "ahead": {"hidden_students": []},
}


def set_to(texts):
    return [{"type": "set", "key": key, "text": text} for key, text in texts.items()]


def envelope(channel, request):
    """The body to post to /api/<channel>, with the usual value for each field left out."""
    return USUAL.get(channel, {}) | request


def opened(body):
    """What a response holds: `reply`, `busy` or `error`."""
    return orjson.loads(body)


def outcome(client, channel, **request):
    response = client.post(f"/api/{channel}", json=envelope(channel, request))
    assert response.status_code == 200, response.text
    return opened(response.data)


def ask(client, channel, **request):
    answer = outcome(client, channel, **request)
    assert "reply" in answer, answer
    return answer["reply"]


def first_reply(document):
    """What a document holds for its page to open with, or None."""
    return orjson.loads(re.search(r'id="first-reply">([^<]*)</script>', document)[1])


def snapshots_in(reply):
    """The states of a batch, each of which comes as its differences from the last."""
    states, state = [], [None]
    for changes in reply["snapshots"]:
        state = orjson.loads(orjson.dumps(state))
        for path, part in changes:
            *way, last = 0, *path
            reduce(getitem, way, state)[last] = part
        states.append(state[0])
    return states


def finish(job, settings, progress=None):
    """The job's last step, and how many it took."""
    steps = 1
    while not (step := job.advance(settings, progress)).done:
        progress, steps = step.progress, steps + 1
    return step, steps
