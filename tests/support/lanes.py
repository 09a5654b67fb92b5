"""The page's requests, without a browser."""

import orjson


def envelope(lane, request):
    return {
        "output": f"{lane}-reply.data",
        "outputs": {"id": f"{lane}-reply", "property": "data"},
        "inputs": [{"id": f"{lane}-request", "property": "data", "value": {"seq": 1, **request}}],
        "changedPropIds": [f"{lane}-request.data"],
    }


def opened(body):
    """The reply inside Dash's answer."""
    (reply,) = orjson.loads(body)["response"].values()
    return reply["data"]


def ask(client, lane, **request):
    response = client.post("/_dash-update-component", json=envelope(lane, request))
    assert response.status_code == 200, response.text
    return opened(response.data)


def finish(job, settings, carry=None):
    """The job's last step, and how many it took."""
    steps = 1
    while not (step := job.advance(settings, carry)).done:
        carry, steps = step.carry, steps + 1
    return step, steps
