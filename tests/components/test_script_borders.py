"""What the page's scripts may import, and which one may look inside Plotly."""

import re

from tests.support.servers import ROOT

SCRIPTS = ROOT / "assets" / "scripts"
HELPERS = {"../dom.js", "../layout.js"}  # they build elements, and are no part of the page


def test_the_core_imports_no_part_of_the_page():
    imported = {
        path
        for script in (SCRIPTS / "core").glob("*.js")
        for path in re.findall(r'(?:from |import |import\()"(\.\./[^"]+\.js)"', _code(script))
    }
    assert imported and imported <= HELPERS


def test_one_script_reads_plotlys_private_layout():
    scripts = [*SCRIPTS.rglob("*.js"), *(ROOT / "components").rglob("*.js")]
    private = re.compile(r"\b_(full[A-Z]\w*|offset|length)\b|\.(d2p|p2d)\b|__data__")
    readers = [script.name for script in scripts if private.search(_code(script))]
    assert readers == ["plotly_internals.js"]


def _code(script):
    return re.sub(r"/\*\*.*?\*/", "", script.read_text("utf-8"), flags=re.DOTALL)
