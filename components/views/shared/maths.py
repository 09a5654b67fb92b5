r"""Typeset equations. A view writes LaTeX, with three commands of our own.

    \value{G}               a number, filled in from `values`
    \curve{ensemble}{ε}     a term in that series' colour, which lights it; names may be several
    \slider{T}{T_k}         a term that lights the control with that key

A bare α, σ², λ, T, c, K or ψ lights its slider without being told.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from components.charts.styles import text_hue
from components.framework import blocks, linear
from components.text import precise

_SLIDERS = {
    parameter.symbol[0]: parameter.key
    for parameter in (
        *(linear.ALPHA, linear.NOISE, linear.DECAY, linear.TEMPERATURE),
        *(linear.HELD_OUT, linear.SIZE, linear.WIDTH),
    )
}
_OWN_COMMAND = re.compile(r"\\(value|curve|slider)\{([^{}]*)\}")
_ENTITY = re.compile(r"&#x(\w+);")  # latex2mathml leaves these in its elements' text


def equation(
    *pieces: str,
    says: str = "",
    source: str = "",
    values: Mapping[str, float | str] | None = None,
) -> blocks.Equation:
    """A line may break between `pieces`. They are converted once, so keep numbers in `values`."""
    shown = {name: v if isinstance(v, str) else precise(v) for name, v in (values or {}).items()}
    trees = []
    for piece in pieces:
        tree, wanted = _converted(piece)
        if missing := wanted - shown.keys():
            raise KeyError(f"The equation {piece} has no value for {', '.join(sorted(missing))}.")
        trees.append(tree)
    return blocks.Equation(trees, source, says, shown)


@lru_cache(maxsize=512)
def _converted(latex: str) -> tuple[blocks.MathML, frozenset[str]]:
    """The tree, and the names of its values. Our commands pass through as numbered classes."""
    commands: list[tuple[str, str]] = []

    def numbered(found: re.Match[str]) -> str:
        commands.append((found[1], found[2]))
        return rf"\class{{{len(commands) - 1}}}" + ("{0}" if found[1] == "value" else "")

    root = convert_to_element(_OWN_COMMAND.sub(numbered, latex))
    tree = ["math", {"displaystyle": "true"}, *(_tree(row, commands, True) for row in root)]
    return tree, frozenset(name for command, name in commands if command == "value")


def _tree(element: Element, commands: list[tuple[str, str]], bare: bool) -> blocks.MathML:
    """A symbol is not `bare` inside another term or with a subscript: α_k is not the slider α."""
    attributes = dict(element.attrib)
    text = _ENTITY.sub(lambda code: chr(int(code[1], 16)), element.text or "")
    if text.startswith("\\"):
        raise KeyError(f"latex2mathml does not know {text}.")
    if "class" in attributes:
        command, name = commands[int(attributes.pop("class"))]
        if command == "value":
            return ["mn", {"data-value": name}]
        attributes[f"data-{command}"], bare = name, False
        if command == "curve":
            attributes["data-hue"] = text_hue(name.split()[0])
    elif bare and element.tag == "mi" and text in _SLIDERS:
        attributes["data-slider"] = _SLIDERS[text]
    if element.tag == "mover":
        attributes["accent"] = "true"
    if text == "¯":
        attributes["stretchy"] = "false"
    bare = bare and element.tag not in ("msub", "msubsup")
    children = [_tree(child, commands, bare) for child in element]
    if element.tag == "mrow" and len(children) == 1 and not attributes:
        return children[0]
    return [element.tag, attributes, *([text] if text else children)]
