"""What a first visit gets: a document with the first state, and the frame's scripts as one file."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from components.server import callbacks
from components.server.bundle import MAIN, bundled
from components.server.static import PLOTLY, own_files
from components.server.workers import Busy
from tests.support.channels import ask, first_reply

MARKUP = "</script><!--<script>alert(1)</script>"


@pytest.mark.parametrize(
    ("path", "query"), [("", ""), ("start", "c=0.4"), ("large-ensemble", "K=0"), ("nowhere", "")]
)
def test_the_document_holds_what_the_page_would_ask_for(client, path, query):
    document = client.get(f"/{path}?{query}")
    reply = ask(client, "open", path=path, query=f"?{query}")
    assert first_reply(document.text) == {"path": path, "query": query, "reply": reply}
    assert document.headers["Cache-Control"] == "no-cache"


@pytest.mark.parametrize(
    "address",
    [
        "/?lesson=link",  # the rest comes after the #
        "/networks?lesson=tour&step=1",
        "/weights?K=50",
    ],
)
def test_the_document_waits_for_no_slow_work(client, monkeypatch, address):
    asked = []
    monkeypatch.setitem(callbacks.CHANNELS, "open", lambda *request: asked.append(request))
    assert first_reply(client.get(address).text) is None and not asked


@pytest.mark.parametrize("problem", [Busy, ZeroDivisionError])
def test_the_page_still_comes_if_its_state_does_not(client, monkeypatch, problem):
    def fail(*_):
        raise problem

    monkeypatch.setitem(callbacks.CHANNELS, "open", fail)
    document = client.get("/weights")
    assert document.status_code == 200 and first_reply(document.text) is None


def test_markup_in_an_address_stays_text(client):
    document = client.get("/weights", environ_overrides={"QUERY_STRING": f"K={MARKUP}"}).text
    assert "<script>alert" not in document and "<!--" not in document
    assert first_reply(document)["query"] == f"K={MARKUP}"


@pytest.mark.parametrize(
    ("path", "scripts"),
    [
        ("start", {MAIN, PLOTLY, "components/views/start/script.js"}),
        ("large-ensemble", {MAIN, PLOTLY}),
        ("glossary", {MAIN}),
    ],
)
def test_a_document_names_only_the_scripts_that_its_view_needs(client, path, scripts):
    assert set(re.findall(r'"/static/\w+/([^"]+\.js)"', client.get(f"/{path}").text)) == scripts


def test_every_name_that_a_script_takes_from_the_bundle_is_in_it():
    served = {name: text.decode() for name, text in own_files().items() if name.endswith(".js")}
    module = r'^\$modules\["([^"]+)"\] = .*?^return \{ (.*?) \};'
    exports = dict(re.findall(module, served[MAIN], re.DOTALL | re.MULTILINE))
    lookups = re.findall(r'const \{([^}]*)\} = \$modules\["([^"]+)"\]', "".join(served.values()))
    assert len(lookups) > 100
    for names, path in lookups:
        assert set(re.findall(r"(?:^|,)\s*(\w+)", names)) <= set(exports[path].split(", ")), path


SCRIPTS = {
    MAIN: """import { count as total, later } from "./core/a.js";
import "./b.js";
console.log("main", total());
later().then(({ seen }) => console.log(seen));
""",
    "assets/scripts/b.js": 'import { count } from "./core/a.js";\nconsole.log("b", count());\n',
    "assets/scripts/core/a.js": """let calls = 0;
export const count = () => ++calls;
export async function later() {
  console.log(new URL("x", import.meta.url).pathname.split("/").slice(-3).join());
  return await import("../../../views/late.js");
}
""",
    "views/late.js": """import {
  count,
} from "../assets/scripts/core/a.js";
export const seen = count();
""",
}


def test_bundled_scripts_do_what_the_modules_do(tmp_path):
    def output(folder, scripts):
        for name, text in scripts.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        deno = Path(sys.executable).with_name("deno")
        command = [deno, "run", "--no-config", f"--allow-read={folder}", folder / MAIN]
        return subprocess.check_output(command, text=True, env={"NO_COLOR": "1", "HOME": folder})

    served = {name: bundled(SCRIPTS)[name] for name in (MAIN, "views/late.js")}
    expected = "b 1\nmain 2\nscripts,core,x\n3\n"
    assert output(tmp_path / "served", served) == output(tmp_path / "source", SCRIPTS) == expected


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("export let late;", "b.js has “export let late;”"),
        ("export default 1;", "b.js has “export default 1;”"),
        ('import * as a from "./core/a.js";', "may only import by name"),
        ('import "./main.js";', "circle: .*main.js → .*b.js → .*main.js"),
    ],
)
def test_a_form_that_would_change_its_meaning_is_refused(line, words):
    with pytest.raises(ValueError, match=words):
        bundled(SCRIPTS | {"assets/scripts/b.js": f"{line}\n"})
