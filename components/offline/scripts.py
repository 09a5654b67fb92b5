"""The page's own ES modules, as an import map of data: addresses."""

import base64
import posixpath
import re
from functools import cache

from components.ui.assets import ASSETS

MAIN = "offline/main.js"
_SWAPPED = {"core/address.js": "offline/address.js"}
_IMPORT = re.compile(r'^(import [^;"]*|export [^;"]*from )"(\.[^"]+)";', re.MULTILINE)


def data_address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


@cache
def modules() -> dict[str, str]:
    """All that `MAIN` needs, by name. A data: module has no folder, so its imports get names."""
    found: dict[str, str] = {}
    waiting = [MAIN]

    def by_name(statement: re.Match[str]) -> str:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(name), statement[2]))
        waiting.append(_SWAPPED.get(path, path))
        return f'{statement[1]}"{waiting[-1]}";'

    while waiting:
        if (name := waiting.pop()) not in found:
            found[name] = _IMPORT.sub(by_name, (ASSETS / "scripts" / name).read_text("utf-8"))
    return dict(sorted(found.items()))


def import_map() -> dict[str, dict[str, str]]:
    kind = "text/javascript;charset=utf-8"
    return {"imports": {name: data_address(kind, js.encode()) for name, js in modules().items()}}


@cache
def actions() -> set[str]:
    """What a file's buttons can do. A button's intent would lead to settings that it lacks."""
    return set(re.findall(r'\bonAction\(\s*"([\w-]+)"', "".join(modules().values()))) - {"intent"}
