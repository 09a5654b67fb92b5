"""What a visitor gets from the page. Of the release tests, only this file knows the protocol."""

import base64
from pathlib import Path

from tests.support.channels import ask

PREDICTIONS = Path(__file__).parents[1] / "released/data/predictions.csv"


def opened_with(client, path, query=""):
    """Each key's value, spelt as in a link, and the messages by key."""
    page = ask(client, "open", path=path, query=query)
    assert page["state"], f"There is no view at {path}"
    return page["state"]["values"], page["state"]["messages"]


def data_download(client, kind):
    """The text of forecast.csv or check.csv for /data's sample, or of weights.csv for a file."""
    if kind == "weights":
        source = {"file": base64.b64encode(PREDICTIONS.read_bytes()).decode(), "target": "fat"}
        return ask(client, "table", link="", task="read", holds="blend", source=source)["csv"]
    task = {"forecast": "curves", "check": "check"}[kind]
    return ask(client, "table", link="", task=task, source={})["csv"]
