"""Serve `main.js` and all that it imports as one file.

Browsers fetch six files at a time over HTTP/1.1, so its sixty modules would cost ten round trips.
Each module becomes a function, which runs in the usual order and leaves its exports in a table.
An import map needs no such rewriting, but its data: addresses would need a weaker policy.
"""

import posixpath
import re
from collections.abc import Mapping

MAIN = "assets/scripts/main.js"

_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
_TYPES = re.compile(r"^ */\*\*.*?\*/", re.MULTILINE | re.DOTALL)  # JSDoc, a fifth of the download
_OTHER_FORM = re.compile(r"^(?:import|export|await) .*", re.MULTILINE)


def bundled(scripts: Mapping[str, str]) -> dict[str, str]:
    """What to serve at each script's path. Those that load later stay modules of their own."""
    held = _in_order(scripts, MAIN, ())
    functions = (_as_function(name, _from_table(name, scripts[name], held)) for name in held)
    served = {MAIN: "\n".join(["export const $modules = {};", *functions])}
    for name in scripts.keys() - {MAIN}:
        table = (
            f'import {{ $modules }} from "./{posixpath.relpath(MAIN, posixpath.dirname(name))}";'
        )
        text = _from_table(name, scripts[name], held)
        served[name] = text if text == scripts[name] else f"{text}{table}\n"
    return dict(sorted(served.items()))


def _path(importer: str, address: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), address))


def _in_order(scripts: Mapping[str, str], name: str, importers: tuple[str, ...]) -> list[str]:
    """A script, after all that it imports."""
    if name in importers:
        raise ValueError(f"Scripts may not import in a circle: {' → '.join([*importers, name])}")
    found: list[str] = []
    for _, address in _IMPORT.findall(scripts[name]):
        if (path := _path(name, address)) not in found:
            found += _in_order(scripts, path, (*importers, name))
    return [*dict.fromkeys(found), name]


def _from_table(name: str, text: str, held: list[str]) -> str:
    def lookup(statement: re.Match[str]) -> str:
        names, path = statement[1] or "{}", _path(name, statement[2])
        if path not in held:
            return statement[0]
        return f'const {names.replace(" as ", ": ")} = $modules["{path}"];'

    return _IMPORT.sub(lookup, text)


def _as_function(name: str, text: str) -> str:
    exports = ", ".join(exported for _, exported in _EXPORT.findall(text))
    text = _TYPES.sub("", _EXPORT.sub(r"\1", text))
    if other := _OTHER_FORM.search(text):
        raise ValueError(
            f"{name} has “{other[0]}”. What main.js imports may only import by name, export a "
            "const, function or class by name, and await inside a function."
        )
    # Its relative addresses must still start from its own folder.
    folder = f'"./{posixpath.relpath(posixpath.dirname(name), posixpath.dirname(MAIN))}/"'
    text = text.replace("import.meta.url", f"new URL({folder}, import.meta.url)")
    text = re.sub(r'\bimport\((?=["`]\.)', f"import({folder} + ", text)
    return f'$modules["{name}"] = (() => {{\n{text}return {{ {exports} }};\n}})();'
