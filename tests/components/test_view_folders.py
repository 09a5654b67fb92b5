"""A view owns its folder: the frame names no view, and serves what the folder holds."""

import re

import pytest

from components.charts import styles
from components.framework.view import ViewError
from components.offline.document import document
from components.server.static import STYLES, release
from components.views import catalog
from tests.support.servers import ROOT

FOLDERS = {
    name: ROOT / "components/views" / name.replace("-", "_")
    for name in (*catalog.VIEWS, catalog.SLIDE.name)
}
_NAME = "|".join(name.replace("-", "[-_]") for name in FOLDERS)
# These also name a series, a key, a term or a job, so they count only where they stand for a view.
_COMMON = {"blend", "boosting", "data", "slide", "start", "vote", "weights", "width", "xor"}
_RARE = "|".join(name for name in FOLDERS if name not in _COMMON)
NAMES_A_VIEW = re.compile(
    rf"""["'](?:{_RARE})["']"""
    rf"|data-view=\W?(?:{_NAME})\b"
    rf"|views(?:[./]| import )(?:{_NAME})\b"
    rf"""|(?:view\??\.name [!=]==? |VIEWS\[)["'](?:{_NAME})["']"""
)
# The channel for a user's table serves two views, and the shared equations link to their source.
ALLOWED = {
    "components/server/uploads.py": "data|blend",
    "components/views/shared/equations.py": "derivation",
}


def test_only_the_catalog_names_a_view():
    found = []
    for path in [*(ROOT / "components").rglob("*"), *(ROOT / "assets").rglob("*")]:
        name = path.relative_to(ROOT).as_posix()
        is_source = path.suffix in (".py", ".js", ".css", ".jinja") and "/vendor/" not in name
        if not is_source or path.parent in FOLDERS.values() or name.endswith("views/catalog.py"):
            continue
        mentions = NAMES_A_VIEW.findall(path.read_text("utf-8"))
        found += [(name, one) for one in mentions if not re.search(ALLOWED.get(name, "^$"), one)]
    assert not found


@pytest.mark.parametrize(
    "line",
    [
        '.view[data-view="data"] .side { display: none; }',
        'if view.name == "start":',
        'page?.view?.name !== "weights"',
        '{("forests", "hold-out")}',
        "from components.views.two_groups import Settings",
        "from components.views import xor",
    ],
)
def test_that_check_sees_each_way_of_naming_a_view(line):
    assert NAMES_A_VIEW.search(line)


def test_every_folder_is_in_the_catalog_under_its_own_name():
    found = {path.parent for path in ROOT.glob("components/views/*/__init__.py")}
    assert found == {*FOLDERS.values(), ROOT / "components/views/shared"}


@pytest.mark.parametrize("name", FOLDERS)
def test_a_folders_scripts_and_styles_are_served_and_its_python_is_not(client, name):
    static = f"/static/{release()}"
    for path in FOLDERS[name].glob("*.*"):
        reply = client.get(f"{static}/{path.relative_to(ROOT).as_posix()}")
        if path.suffix not in (".js", ".css"):
            assert reply.status_code == 404
            continue
        assert path.read_text("utf-8").split("\n\n")[-1] in reply.text  # imports are rewritten
        assert "immutable" in reply.headers["Cache-Control"]
        if path.suffix == ".css":
            assert path.read_text("utf-8") in client.get(f"{static}/{STYLES}").text
            assert path.read_text("utf-8") in document("", "", "", []).decode()


@pytest.mark.parametrize("name", [view.name for part in catalog.STORY for view in part.views])
def test_each_view_of_the_story_has_a_line_that_leads_to_it(name):
    assert catalog.VIEWS[name].lead_in


def test_a_series_has_one_style():
    with pytest.raises(ViewError, match="'truth' has a style already"):
        styles.add("truth", styles.line("Another", "ensemble"))
