"""The view of a user's table, without a browser."""

import base64
import csv
import io
import subprocess
import sys

import pytest
from pytest import approx

from components.table_import.samples import sample_file
from components.views.data import VIEW
from tests.support.channels import ask, outcome, set_to
from tests.support.servers import ROOT
from tests.support.tables import load
from theory import tabular

TREES = "model=trees&sample=concrete&c=0.3&K=100"


def test_the_navigation_opens_where_an_upload_of_its_sample_would_start():
    opening = VIEW.defaults.updated(VIEW.opens_with)
    assert opening.updated(VIEW.commands["start"](opening)) == opening


def test_the_download_of_trees_holds_their_forecast(client):
    data = load(sample_file("concrete"))
    expected = tabular.forecast_trees(data.X, data.y)
    text = ask(client, "table", link=TREES, task="curves")["csv"]
    rows = list(csv.DictReader(io.StringIO(text)))
    curve = [row for row in rows if (row["panel"], row["series"]) == ("error", "ensemble")]
    errors = [float(row["mean_squared_error"]) for row in curve]
    assert errors == approx(expected.error(expected.fractions, 100))
    about = {(row["target"], row["model"], row["lambda"], row["K"]) for row in rows}
    assert about == {("strength", "trees", "", "100")}


def test_reset_stays_with_the_sample_and_the_model(client):
    link = "model=trees&sample=concrete&c=0.9&K=3"
    values = ask(client, "update", view="data", link=link, intents=[{"type": "reset"}])["values"]
    assert (values["model"], values["sample"], values["K"]) == ("trees", "concrete", "10")
    assert values["c"] != "0.9"


def test_choosing_trees_leaves_a_share_that_they_cannot_forecast(client):
    def share(link):
        state = ask(client, "update", view="data", link=link, intents=set_to({"model": "trees"}))
        return state["values"]["c"]

    assert (share("sample=concrete&c=0"), share("sample=concrete&c=0.5")) == ("0.3", "0.5")
    linked = ask(client, "open", path="/data", query="sample=concrete&model=trees&c=0")["state"]
    assert linked["scene"]["sentence"].startswith("Below c = 0.1")


@pytest.mark.parametrize(
    "damage",
    [{"limits": [1]}, {"members": [0] * 10}, {"fractions": [0.5] * 10}, {"rows": "x"}],
    ids=str,
)
def test_a_damaged_summary_of_trees_is_refused(client, damage):
    attachment = ask(client, "table", link=TREES, task="read")["attachment"]
    assert ask(client, "update", view="data", link=TREES, attachment=attachment)["scene"]
    attachment["trees"] |= damage
    answer = outcome(client, "update", view="data", link=TREES, attachment=attachment)
    assert "damaged" in answer["error"]


def test_the_forecast_travels_small_and_is_refused_when_damaged(client):
    whole = ask(client, "table", link="", task="read")["attachment"]
    assert len(whole["curves"]) < 12_000
    assert ask(client, "update", view="data", link="", attachment=whole)["scene"]
    for curves in (None, whole["curves"][:-4], whole["curves"][128:], "é" * 8):
        answer = outcome(
            client, "update", view="data", link="", attachment=whole | {"curves": curves}
        )
        assert "damaged" in answer["error"]


def test_a_table_without_a_usable_target_still_has_a_preview(client):
    file = base64.b64encode(b"a,b\n" + b"x,Yes\nz,No\nx,NA\n" * 6).decode()
    reply = ask(client, "table", link="", task="read", source={"file": file})
    (question,) = reply["questions"]
    assert question["answers"] == [{"label": "Predict “b”", "option": "target", "values": ["b"]}]
    assert not (reply["attachment"] or reply["reading"]["target"])
    assert (reply["reading"]["columns"][1]["cells"][:3], reply["reading"]["gaps"]) == (
        ["yes", "no", ""],
        ["NA"],
    )
    source = {"file": file, "target": "b", "keep": ["a"]}
    assert ask(client, "table", link="", task="read", source=source)["attachment"]
    assert (
        "Trees need 30"
        in outcome(client, "table", link=TREES, task="check", source=source)["error"]
    )


@pytest.mark.slow
def test_a_server_starts_without_the_libraries_for_tables():
    code = """
import sys, app
assert app.server.test_client().get("/data").status_code == 200
assert not {"pandas", "python_calamine", "sklearn"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
