"""The exports of each view, the files that its script writes, and the downloads of /data."""

import io
import json
import runpy
import zipfile
from urllib.parse import parse_qsl

import pytest
from pytest import approx

import theory
from tests.released.records import assert_settings, assert_table, recorded, rows_of
from tests.support.page import data_download

TABLES, FILES, DOWNLOADS = recorded("tables"), recorded("files"), recorded("downloads")
VIEWS = recorded("links")["views"]


def export(client, name, suffix, query):
    reply = client.get(f"/export/{name}.{suffix}?{query}")
    assert reply.status_code == 200, reply.text
    assert reply.mimetype == FILES["types"][suffix]
    assert f"{name}.{suffix}" in reply.headers["Content-Disposition"]
    return reply


@pytest.mark.slow
@pytest.mark.parametrize("link", TABLES)
def test_csv(client, link):
    name, _, query = link.partition("?")
    assert_table(export(client, name, "csv", query).text, TABLES[link])


@pytest.mark.parametrize("link", FILES["scripts"])
def test_script(client, link, tmp_path, monkeypatch):
    name, _, query = link.partition("?")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "script.py").write_bytes(export(client, name, "py", query).data)
    runpy.run_path("script.py", run_name="__main__")
    assert "plotly" in (tmp_path / f"{name}.html").read_text("utf-8")
    table = (tmp_path / f"{name}-recomputed.csv").read_text("utf-8")
    assert_table(table, TABLES[link] | {"columns": FILES["script columns"]})


@pytest.mark.parametrize("link", FILES["zips"])
def test_zip(client, link):
    name, _, query = link.partition("?")
    with zipfile.ZipFile(io.BytesIO(export(client, name, "zip", query).data)) as archive:
        members = {member: archive.read(member).decode() for member in archive.namelist()}
    assert not set(FILES["zips"][link]) - members.keys()
    assert_table(members[f"{name}.csv"], TABLES[link])
    assert "Krogh" in members["references.bib"] and "Pearlmutter" in members["references.bib"]

    record, own = json.loads(members["settings.json"]), VIEWS[f"/{name}"]
    assert not set(FILES["settings.json"]) - record.keys()
    assert (record["view"], record["version"]) == (name, theory.__version__)
    assert record["seed"] == (int(own["seed"]["default"]) if "seed" in own else None)
    assert record["link"].startswith(f"/{name}?")
    assert {"numpy", "scipy"} <= record["libraries"].keys()
    assert not own.keys() - record["settings"].keys()
    assert_settings(record["settings"], dict(parse_qsl(query)))


@pytest.mark.parametrize("suffix", FILES["types"])
def test_a_bad_query_gets_status_400_and_names_the_key(client, suffix):
    reply = client.get(f"/export/large-ensemble.{suffix}?sigma2=nonsense")
    assert reply.status_code == 400 and "sigma2" in reply.text


def test_forecast_download(client):
    assert_table(data_download(client, "forecast"), DOWNLOADS["forecast"])


@pytest.mark.parametrize("kind", ["check", "weights"])
def test_download_of_named_rows(client, kind):
    record = DOWNLOADS[kind]
    label, *numbers = record["columns"]
    rows = {row[label]: row for row in rows_of(data_download(client, kind), record["columns"])}
    for name, expected in record["rows"].items():
        found = [float(rows[name][column]) for column in numbers]
        assert found == approx(expected, rel=record["tolerance"], abs=1e-6), name
