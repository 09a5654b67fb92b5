"""Real servers do something with each dependency. `make lowest` runs this on their floors."""

import base64
import io
import re
import sys
from importlib.metadata import packages_distributions

import numpy as np
import openpyxl
import pytest
import requests
from packaging.utils import canonicalize_name

from components.views.catalog import VIEWS
from tests.support.channels import envelope, opened
from tests.support.floors import requirements
from tests.support.servers import ROOT, command_server

LESSON = """\
format = 1
title = "λ → ∞"

[[step]]
title = "A valley"
link = "large-ensemble?c=0.3"
says = "The error is {{ensemble}}."
"""
ROWS = np.random.default_rng(0).normal(size=(60, 3)).cumsum(axis=1).round(4).tolist()
LINES = "".join(",".join(map(str, row)) + "\n" for row in ROWS)


def send(site, address, method="GET", **options):
    with requests.Session() as session:
        session.trust_env = False  # no proxy
        reply = session.request(method, site.url + address, timeout=120, **options)
    assert reply.status_code == 200, site.log()
    return reply


def ask(site, channel, **request):
    reply = send(site, f"api/{channel}", "POST", json=envelope(channel, request))
    answer = opened(reply.content)
    assert "reply" in answer, (answer, site.log())
    return answer["reply"]


@pytest.mark.parametrize("name", VIEWS)
def test_a_view_opens_and_starts_its_jobs(site, name):
    assert "Ensemble Lab" in send(site, name).text
    state = ask(site, "open", path=f"/{name}", query="")["state"]
    drawn_later = VIEWS[name].script or VIEWS[name].timeline  # by its script, or by training
    assert state["scene"]["sentence"] or state["scene"]["blocks"] or drawn_later
    for job in VIEWS[name].jobs:
        assert ask(site, "work", view=name, link=state["link"], job=job.name)["scene"]


def test_a_draft_is_saved_as_a_page(site):
    assert (
        'class="packed-page"'
        in send(site, "export/lessons.html", "POST", data=LESSON.encode()).text
    )


def workbook():
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in [["größe", "b", "target"], *ROWS]:
        book.active.append(row)
    book.save(stream)
    return stream.getvalue()


def arff():
    columns = "".join(f"@attribute {name} numeric\n" for name in ("größe", "b", "target"))
    return f"@relation made\n{columns}@data\n{LINES}".encode()


@pytest.mark.parametrize("model", ["ridge", "trees"])
def test_each_kind_of_file_gives_the_same_table(site, model):
    files = [f"größe,b,target\n{LINES}".encode("cp1252"), workbook(), arff()]
    first, *others = (
        ask(site, "table", link=f"model={model}", task="read", source={"file": file.decode()})
        for file in map(base64.b64encode, files)
    )
    assert first["attachment"] and first["reading"]["inputs"] == ["größe", "b"]
    assert [other["attachment"] for other in others] == [first["attachment"]] * 2


def test_exports_and_qr_codes_are_made(site):
    assert send(site, "export/landscape.zip").content.startswith(b"PK")
    assert b"<svg" in send(site, "qr.svg?link=http://127.0.0.1/").content


def test_the_command_serves_a_compressed_page_and_its_scripts():
    with command_server() as site:
        page = send(site, "start", headers={"Accept-Encoding": "br"})
        assert page.headers["Content-Encoding"] == "br"
        scripts = re.findall(r'<script[^>]* src="/([^"]+)"', page.text)
        assert scripts and all(send(site, script).content for script in scripts)
        assert ask(site, "open", path="/start", query="")["state"]["scene"]["sentence"]


def test_each_library_that_is_imported_has_a_floor():
    files = [ROOT / "app.py", *ROOT.glob("theory/**/*.py"), *ROOT.glob("components/**/*.py")]
    source = "\n".join(file.read_text("utf-8") for file in files)
    imported = re.findall(r"^ *(?:from (\w+)[\w.]* import|import (\w+))", source, re.MULTILINE)
    modules = {"".join(match) for match in imported} - {"app", "theory", "components"}
    providers = packages_distributions()
    needed = {canonicalize_name(providers[one][0]) for one in modules - sys.stdlib_module_names}
    assert needed <= {canonicalize_name(one.name) for one in requirements()}
