"""The source text that some functions of `components.calculations` need in order to run alone."""

import ast
import inspect
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from typing import Any

from components import calculations


@cache
def sources(*functions: Callable[..., Any]) -> tuple[list[str], list[str]]:
    """The imports, and the definitions in an order that runs."""
    found: dict[str, ast.stmt] = {}  # by text
    for function in functions:
        found.update(_needed(function.__module__, function.__name__, set()))
    imports = [
        text for text, node in found.items() if isinstance(node, ast.Import | ast.ImportFrom)
    ]
    return imports, [text for text in found if text not in imports]


def _needed(module: str, name: str, seen: set[tuple[str, str]]) -> Iterator[tuple[str, ast.stmt]]:
    """The statement that defines `name` in `module`, after those that it refers to."""
    if (module, name) in seen:
        return
    seen.add((module, name))
    lines = inspect.getsourcelines(import_module(module))[0]
    for node in (node for node in ast.parse("".join(lines)).body if name in _defined_by(node)):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith(
            calculations.__name__
        ):
            yield from _needed(node.module or "", name, seen)
            continue
        text = _without_annotations(lines, node)
        for used in ast.walk(ast.parse(text)):
            if isinstance(used, ast.Name):
                yield from _needed(module, used.id, seen)
        yield text, node


def _without_annotations(lines: list[str], node: ast.stmt) -> str:
    """The statement's text. Its types are for our checker, and would clutter a script."""
    text = [line.encode() for line in lines]  # the tree counts columns in bytes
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
