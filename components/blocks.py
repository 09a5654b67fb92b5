"""Live text beside the plots. The browser builds these from text nodes, never from markup."""

import base64
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from components.results import Block, Changes

Cell = str | Block


def text(words: str, tone: str = "") -> Block:
    """`tone` is "", "quiet" or "warning"."""
    return {"type": "text", "text": words, "tone": tone}


def items(lines: Iterable[str]) -> Block:
    return {"type": "items", "lines": list(lines)}


def equation(formula: str, source: str = "") -> Block:
    """In `formula`, x_{kl} is a subscript."""
    return {"type": "equation", "formula": formula, "source": source}


def readouts(*rows: tuple[str, str]) -> Block:
    return {"type": "readouts", "rows": rows}


def table(caption: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Block:
    return {"type": "table", "caption": caption, "header": header, "rows": list(rows)}


def button(label: str, changes: Changes) -> Block:
    return {"type": "button", "label": label, "changes": changes}


def link(label: str, address: str) -> Block:
    """`address` is relative to the site's root, such as "weights?T=0"."""
    return {"type": "link", "label": label, "address": address}


def maps(outputs: NDArray[np.float64], titles: Sequence[str], wrong: Iterable[object]) -> Block:
    """Thumbnails of square maps in 0…1, each with the [x, y] of the points that it gets wrong."""
    pixels = base64.b64encode(np.rint(255 * outputs).astype(np.uint8).tobytes()).decode()
    return {"type": "maps", "pixels": pixels, "titles": titles, "wrong": list(wrong)}
