"""What a visitor gets from the page. Of the release tests, only this file knows the protocol."""

from tests.support.channels import ask


def opened_with(client, path, query=""):
    """Each key's value, spelt as in a link, and the messages by key."""
    page = ask(client, "open", path=path, query=query)
    assert page["state"], f"There is no view at {path}"
    return page["state"]["values"], page["state"]["messages"]


def data_download(client, kind):
    """The text of forecast.csv, check.csv or weights.csv, for the sample at /data's defaults."""
    task = {"forecast": "curves", "check": "check", "weights": "read"}[kind]
    source = {"holds": "blend" if kind == "weights" else "forecast"}
    return ask(client, "table", link="", task=task, source=source)["csv"]
