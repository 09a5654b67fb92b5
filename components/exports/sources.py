"""The source text that a view's calculation needs in order to run alone."""

import ast
import inspect
import sys
from collections.abc import Callable, Iterable
from functools import cache
from types import ModuleType
from typing import Any

from components.framework.view import ViewError

_SHARED = "components.calculations."


def sources(
    functions: Iterable[Callable[..., Any]], text_of: Callable[[ModuleType, ast.stmt], str]
) -> tuple[list[str], list[str]]:
    """The imports, and the text of each definition after those that it refers to."""
    imports: list[str] = []
    definitions: list[str] = []
    seen: set[ast.stmt] = set()

    def add(module: ModuleType, name: str) -> None:
        node = _statements(module).get(name)
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith(_SHARED):
            add(sys.modules[str(node.module)], name)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            imports.append(_public_import(node))
        elif node and node not in seen:
            seen.add(node)
            text = text_of(module, node)
            for used in ast.walk(ast.parse(text)):
                if isinstance(used, ast.Name):
                    add(module, used.id)
            definitions.append(text)

    for function in functions:
        add(sys.modules[function.__module__], function.__name__)
    return imports, definitions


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


def without_annotations(module: ModuleType, node: ast.stmt) -> str:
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
    names = (part for part in ast.walk(node) if isinstance(part, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}
