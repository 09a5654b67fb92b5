"""What a visitor gets from the page. Of the release tests, only this file knows the protocol."""


def opened_with(client, path, query=""):
    """Each key's value, spelt as in a link, and the messages by key."""
    page = _ask(client, "open", path=path, query=query)["page"]
    assert "state" in page, f"There is no view at {path}"
    return page["state"]["values"], page["state"]["messages"]


def data_download(client, kind):
    """The text of forecast.csv, check.csv or weights.csv, for the sample at /data's defaults."""
    task = {"forecast": "curves", "check": "check", "weights": "blend"}[kind]
    return _ask(client, "table", view="data", link="", task=task)["csv"]


def _ask(client, lane, **request):
    body = {
        "output": f"{lane}-reply.data",
        "outputs": {"id": f"{lane}-reply", "property": "data"},
        "inputs": [{"id": f"{lane}-request", "property": "data", "value": {"seq": 1, **request}}],
        "changedPropIds": [f"{lane}-request.data"],
    }
    response = client.post("/_dash-update-component", json=body)
    assert response.status_code == 200, response.text
    reply = response.json["response"][f"{lane}-reply"]["data"]
    assert "error" not in reply, reply["error"]
    return reply
