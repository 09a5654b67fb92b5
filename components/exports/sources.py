"""The source text that a view's calculation needs in order to run alone."""

import ast
import inspect
import sys
from collections.abc import Callable
from functools import cache
from types import ModuleType

from components.framework.view import ViewError

_SHARED = "components.calculations."


def sources(
    origin: Callable[..., object], code: str, edit: Callable[[str], str] = str
) -> tuple[set[str], list[str]]:
    """The further imports and the definitions that `code` needs, if it stands beside `origin`.

    Each definition passes through `edit`, and comes after those that it refers to.
    """
    imports: set[str] = set()
    definitions: dict[ast.stmt, str] = {}

    def add(module: ModuleType, name: str) -> None:
        node = _statements(module).get(name)
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith(_SHARED):
            add(sys.modules[str(node.module)], name)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            imports.add(_public_import(node))
        elif node and node not in definitions:
            text = edit(_without_annotations(module, node))
            for used in _free_names(text):
                add(module, used)
            definitions[node] = text

    for name in _free_names(code):
        add(sys.modules[origin.__module__], name)
    return imports - {"import numpy as np", "import theory"}, [*definitions.values()]


def _free_names(code: str) -> list[str]:
    """Those that the code reads and does not assign."""
    names = [one for one in ast.walk(ast.parse(code)) if isinstance(one, ast.Name)]
    assigned = {one.id for one in names if isinstance(one.ctx, ast.Store)}
    return [one.id for one in names if one.id not in assigned]


def _public_import(node: ast.Import | ast.ImportFrom) -> str:
    text = ast.unparse(node)
    module = text.split()[1]
    if module != "theory" and module.partition(".")[0] not in {"numpy", *sys.stdlib_module_names}:
        raise ViewError(
            f"A calculation may use only NumPy, `theory` and {_SHARED}*, but this one needs: {text}"
        )
    return text


@cache
def _statements(module: ModuleType) -> dict[str, ast.stmt]:
    """The statement that defines each of the module's names."""
    body = ast.parse(inspect.getsource(module)).body
    return {name: node for node in body for name in _defined_by(node)}


def _without_annotations(module: ModuleType, node: ast.stmt) -> str:
    """The statement's text. Its types are for our checker, and would clutter a script."""
    # The tree counts columns in bytes.
    text = inspect.getsource(module).encode().splitlines(keepends=True)
    types = (getattr(part, at, None) for part in ast.walk(node) for at in ("annotation", "returns"))
    for one in sorted(filter(None, types), key=lambda one: -one.col_offset):
        line = text[one.lineno - 1]
        before = line[: one.col_offset].removesuffix(b": ").removesuffix(b" -> ")
        text[one.lineno - 1] = before + line[one.end_col_offset :]
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    return b"".join(text[first - 1 : node.end_lineno]).decode().rstrip()


def _defined_by(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name.partition(".")[0] for alias in node.names}
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    return {ast.unparse(target) for target in getattr(node, "targets", ())}
