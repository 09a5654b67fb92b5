import csv
import io
import json
import os
import re
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from pytest import approx

import theory
from components.views.catalog import VIEWS
from tests.support.channels import ask
from tests.support.page import data_download
from tests.support.servers import ROOT


def by_series(text):
    found = {}
    for row in csv.DictReader(io.StringIO(text)):
        values = [float(row.get(column) or "nan") for column in ("x", "y", "stderr", "z")]
        found.setdefault((row["panel"], row["series"]), []).append(values)
    return {key: np.array(rows) for key, rows in found.items()}


# test_claims.py has the claims, whose networks take long to train.
@pytest.mark.slow
@pytest.mark.parametrize("name", [n for n, view in VIEWS.items() if view.exports and n != "claims"])
def test_every_view_exports_a_tidy_table(client, name):
    assert_tidy(client.get(f"/export/{name}.csv?trials=3&epochs=20"), name)


def assert_tidy(reply, name):
    assert reply.status_code == 200 and f"{name}.csv" in reply.headers["Content-Disposition"]
    header, *rows = csv.reader(io.StringIO(reply.text))
    assert header in (
        ["panel", "series", "x", "y", "stderr"],
        ["panel", "series", "x", "y", "stderr", "z"],
    )
    assert len(rows) > 10 and not any(
        np.isnan([float(row[2]), float(row[3])]).any() for row in rows
    )


def test_numbers_keep_full_precision_and_pins_are_included(client):
    found = by_series(client.get("/export/large-ensemble.csv?K=7&trials=4&pin=K%3D2").text)
    for series, size in (("ensemble", 7), ("pinned-ensemble", 2)):
        c, y = found["error", series][:, :2].T
        assert (
            y
            == theory.generalization_error(theory.Ensemble(1, 0.2, 0.05, 0, c[:, None], size=size))
        ).all()
    assert (found["error", "simulation-ensemble"][:, 2] > 0).all()


SCRIPTED = [name for name, view in VIEWS.items() if view.calculation]


@pytest.mark.slow
@pytest.mark.parametrize(
    "address",
    [
        *(f"{name}.py?{'trials=3' if 'trials' in VIEWS[name].own else ''}" for name in SCRIPTED),
        "large-ensemble.py?K=3&lambda=0&alpha=2&teacher=relu&spectrum=1&sampling=bootstrap&simulate=off",
        "learning-noise.py?trials=3&T=0.25",
        "two-groups.py?trials=3&K=5",
        "builder.py?trials=3&lambda=0,0.1&sweep=c",
        "explore.py?x=alpha&y=sigma2&show=gain&tune=c&T=0.1&pin=x%3Dalpha%26y%3Dsigma2%26show%3Dgain",
        "explore.py?x=K&y=T&plot=curves&budget=width&total=4&tune=lambda&trials=2&N=10",
        "explore.py?x=spectrum&show=ambiguity&c=0.3&trials=2&N=10",
        "explore.py?x=alignment&spectrum=1&show=gain&c=0.3&trials=2&N=10",
        "large-ensemble.py?K=3&spectrum=1&alignment=-1&trials=2&N=10",
        "weights.py?sampling=bootstrap&teacher=tanh&trials=2&pin=T%3D0%7CT%3D0.5",
        "landscape.py?K=10&pin=K%3D2",
        "learning-noise.py?alpha=10&fit=on&pin=alpha%3D1&trials=3",
        "weights.py?lambda_min=0.1&logy=on&fit=on&pin=T%3D0&simulate=off",
        "builder.py?lambda=0.01,0.15,0.5&sweep=c&pin=K%3D4%26removed%3D2&simulate=off",
    ],
)
def test_a_script_recomputes_the_export_through_the_public_api(
    client, tmp_path, monkeypatch, address
):
    name, source = address.partition(".")[0], client.get(f"/export/{address}").text
    assert "components" not in source and "from theory" not in source
    assert set(re.findall(r"\btheory\.(\w+)", source)) <= set(theory.__all__)
    monkeypatch.chdir(tmp_path)
    exec(source, {})
    assert (tmp_path / f"{name}.html").stat().st_size > 10_000
    again = by_series((tmp_path / f"{name}-recomputed.csv").read_text())
    exported = by_series(client.get(f"/export/{address.replace('.py', '.csv')}").text)
    if only := VIEWS[name].calculation.panel:
        exported = {key: rows for key, rows in exported.items() if key[0] == only}
    assert again.keys() == exported.keys()
    for key, rows in exported.items():
        assert again[key] == approx(rows, rel=1e-9, abs=1e-8, nan_ok=True), key


def test_a_scripts_map_says_where_its_colours_stop(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(client.get("/export/explore.py?x=alpha&y=sigma2").text, ran := {})
    (drawn,) = ran["figure"].data
    assert drawn.z.max() > drawn.zmax == approx(float(drawn.colorbar.title.text.split()[-1]), 0.01)


def test_a_script_replaces_only_its_earlier_output(client, tmp_path, monkeypatch, capsys):
    def files_after(query):
        exec(client.get(f"/export/weights.py?simulate=off&{query}").text, {})
        return {path.name: path.read_bytes() for path in tmp_path.iterdir()}

    monkeypatch.chdir(tmp_path)
    page = client.get("/export/weights.html?controls=none&simulate=off")
    assert 'filename="weights.html"' in page.headers["Content-Disposition"]
    others = {
        "weights.html": page.data,
        "weights-2.html": "<p>Mes données".encode("cp1252"),
        "weights-recomputed.csv": b"panel,series,x,y,stderr,z,my notes\r\n",
    }
    for name, content in others.items():
        (tmp_path / name).write_bytes(content)
    own = {"weights-3.html", "weights-recomputed-2.csv"}
    first, second = files_after("sigma2=0.1"), files_after("sigma2=0.2")
    assert first.keys() == second.keys() == others.keys() | own
    assert others.items() <= second.items() and all(first[name] != second[name] for name in own)
    said = capsys.readouterr().out
    assert "weights.html is not marked" in said and all(f"Writing {name}" in said for name in own)


@pytest.mark.slow
def test_a_script_runs_by_itself_and_has_nothing_unused(client, tmp_path):
    for name in SCRIPTED:
        (tmp_path / f"{name}.py").write_text(client.get(f"/export/{name}.py").text, "utf-8")
    subprocess.run([sys.executable, "-m", "ruff", "check", "--select=F", tmp_path], check=True)
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, "landscape.py"], cwd=tmp_path, env=environment, check=True)
    assert (tmp_path / "landscape-recomputed.csv").stat().st_size > 10_000


@pytest.mark.parametrize("log", ["off", "on"])
def test_a_script_draws_the_axes_that_were_on_the_screen(client, tmp_path, monkeypatch, log):
    query = f"alpha=10&pin=alpha%3D1&fit=on&logy={log}&simulate=off"
    monkeypatch.chdir(tmp_path)
    exec(client.get(f"/export/learning-noise.py?{query}").text, ran := {})
    figure = ran["figure"]
    low, high = (
        np.power(10.0, figure.layout.yaxis.range) if log == "on" else figure.layout.yaxis.range
    )
    assert (figure.layout.yaxis.type == "log") == (log == "on") and high < 0.8
    for name in ("ensemble", "pinned-ensemble"):
        (curve,) = figure.select_traces({"name": name})
        shown = curve.y[curve.x <= 0.6]
        assert low < shown.min() and shown.max() < high

    with zipfile.ZipFile(
        io.BytesIO(client.get(f"/export/learning-noise.zip?{query}").data)
    ) as bundle:
        record = json.loads(bundle.read("settings.json"))
    assert {"pin": "alpha=1", "fit": "on", "logy": log}.items() <= record["settings"].items()
    assert "fit=on" in record["link"] and ("logy=on" in record["link"]) == (log == "on")


def test_the_forecast_download_says_what_its_numbers_are(client):
    rows = list(csv.DictReader(io.StringIO(data_download(client, "forecast"))))
    assert {row["series"] for row in rows if row["panel"] == "error"} >= {"plain-mean", "ensemble"}
    assert all(row["panel"] == "size" for row in rows if row["series"] == "endless")
    (now,) = (r for r in rows if (r["panel"], r["series"], r["x"]) == ("error", "ensemble", "0.68"))
    assert (now["target"], now["lambda"], now["c"], now["K"]) == ("fat", "9e-09", "0.68", "10")
    headline = ask(client, "update", view="data", link="")["scene"]["sentence"]
    assert f"{float(now['mean_squared_error']):.3g}" in headline
    assert float(now["y"]) ** 2 == approx(float(now["mean_squared_error"]))


def test_a_script_labels_the_weights_by_their_decays(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(client.get("/export/weights.py?simulate=off").text, ran := {})
    assert ran["figure"].layout.xaxis2.ticktext == ("0.001", "0.022", "1")


def test_the_zip_has_what_a_citation_needs(client):
    with zipfile.ZipFile(
        io.BytesIO(client.get("/export/weights.zip?seed=4&trials=2").data)
    ) as bundle:
        assert set(bundle.namelist()) == {
            "weights.csv",
            "weights.py",
            "settings.json",
            "references.bib",
        }
        record, references = json.loads(bundle.read("settings.json")), bundle.read("references.bib")
    assert (record["seed"], record["version"], record["settings"]["T"]) == (
        4,
        theory.__version__,
        "0.1",
    )
    assert b"Krogh" in references and b"Pearlmutter" in references


@pytest.mark.parametrize("suffix", ["csv", "py", "zip"])
def test_a_bad_query_is_refused_by_key(client, suffix):
    reply = client.get(f"/export/weights.{suffix}?lambda_min=<script>")
    assert (reply.status_code, reply.mimetype) == (400, "text/plain") and "lambda_min" in reply.text


@pytest.mark.parametrize("file", ["nothing.csv", "weights.pdf", "weights", "data.csv", "xor.py"])
def test_an_export_that_does_not_exist(client, file):
    assert client.get(f"/export/{file}").status_code == 404
