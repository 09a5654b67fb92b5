"""Shortens a calculation for options that are known, by writing their values in."""

import ast
import inspect
from collections.abc import Mapping
from types import ModuleType
from typing import Any

from components.exports.values import as_python


class Specializer(ast.NodeTransformer):
    """Keeps only the branches that the options choose, without types, docstrings or decorators.

    An option must have the same name in every function that it is passed to.
    """

    def __init__(self, module: ModuleType, options: Mapping[str, object]) -> None:
        self.module, self.options = module, options

    def visit(self, node: ast.AST) -> Any:
        """An expression of options and the module's constants becomes its value."""
        if isinstance(node, ast.expr) and not isinstance(node, ast.Starred):
            names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
            variables = {name for name in names if not name.isupper()}
            if variables and variables <= self.options.keys():
                value = eval(ast.unparse(node), {**vars(self.module), **self.options})
                return ast.parse(as_python(value), mode="eval").body
        return super().visit(node)

    def reached(self, block: list[ast.stmt]) -> list[ast.stmt]:
        """The block's statements, up to the first `return` that is certain."""
        found: list[ast.stmt] = []
        for statement in block:
            visited = self.visit(statement)
            found += visited if isinstance(visited, list) else [visited]
            if found and isinstance(found[-1], ast.Return):
                break
        return found

    def visit_If(self, node: ast.If | ast.IfExp) -> Any:
        node.test = self.visit(node.test)
        if not isinstance(node.test, ast.Constant | ast.Tuple):
            return self.generic_visit(node)
        branch = node.body if ast.literal_eval(node.test) else node.orelse
        return self.reached(branch) if isinstance(branch, list) else self.visit(branch)

    visit_IfExp = visit_If

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.FunctionDef:
        node.args.args = [ast.arg(one.arg) for one in node.args.args if one.arg not in self.options]
        node.returns, node.decorator_list = None, []
        node.body = self.reached(node.body[1:] if ast.get_docstring(node) else node.body)
        return node

    def visit_Call(self, node: ast.Call) -> ast.Call:
        if inspect.isfunction(vars(self.module).get(ast.unparse(node.func))):
            node.args = [one for one in node.args if ast.unparse(one) not in self.options]
        self.generic_visit(node)
        match node.args, node.keywords:
            case [*others, ast.Starred(ast.Tuple(items))], _:  # f(*("a", "b")) is f("a", "b")
                node.args = [*others, *items]
            case _, [ast.keyword(None, ast.Dict([ast.Constant(str(name))], [value]))]:
                node.keywords = [ast.keyword(name, value)]  # f(**{"a": x}) is f(a=x)
        return node
