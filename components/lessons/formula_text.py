"""A formula on one line, as one would type it, for answer sheets and spreadsheets."""

import re
import unicodedata
from itertools import pairwise
from xml.etree.ElementTree import Element

_ACCENTS = {"¯": "\u0304", "ˆ": "\u0302", "˜": "\u0303", "˙": "\u0307", "→": "\u20d7"}
_SPACED = tuple("=<>≤≥≈≠∼∝→←∈∉+−×·⋅")
_SCRIPTED = ("msub", "msup", "msubsup", "munder", "mover", "munderover")
_ONE_TERM = re.compile(r"[\d.]+|[^\W\d_]+[\u0300-\u036f]?|.")


def as_text(formula: Element) -> str:
    """Such as σ^2/K. It adds brackets wherever the line would otherwise mean something else."""
    return " ".join(_text(formula).split())


def _text(element: Element) -> str:
    if element.text:
        return _token(element, element.text)
    texts = [_text(child) for child in element]
    parts = [text.strip(" ") for text in texts]
    terms = [*map(_bracketed, element, parts)]
    match element.tag:
        case "mfrac" if element.get("linethickness") == "0em":
            return " choose ".join(parts)
        case "mfrac":
            return "/".join(terms)
        case "msqrt" | "mroot":
            inner, root = (
                (parts[0], parts[1]) if element.tag == "mroot" else (_row(element, texts), "")
            )
            return f"({inner})^(1/{root})" if root else f"√({inner})"
        case "mover" if "accent" in element.attrib:
            return terms[0] + _ACCENTS.get(parts[1], parts[1])
        case "mover" | "munder" if parts[1] in ("⏞", "⏟"):
            return f"({parts[0]})"
        case "msub" | "munder" | "msubsup" | "munderover":
            return "^".join([f"{parts[0]}_{terms[1]}", *terms[2:]])
        case "msup" if _is_fraction(element[0]):
            return f"({parts[0]})^{terms[1]}"
        case "msup" | "mover":
            return f"{parts[0]}^{terms[1]}"
        case "mrow" if element.get("data-line") == "top":
            return f"({_row(element, texts)})\u0304"
        case "mtable" | "mtr":
            return ("; " if element.tag == "mtable" else " ").join(parts)
        case "mspace" | "mphantom":
            return " "
    return _row(element, texts)


def _token(token: Element, text: str) -> str:
    if token.tag == "mo":
        is_spaced = text in _SPACED and "rspace" not in token.attrib
        before, after = (
            is_spaced or token.get(side, "0em") != "0em" for side in ("lspace", "rspace")
        )
        return " " * before + text + " " * after
    # Bold and script letters become ordinary ones, which every font has.
    return "".join(
        one if one < "\U0001d400" else unicodedata.normalize("NFKC", one) for one in text
    )


def _row(row: Element, parts: list[str]) -> str:
    """A fraction beside a factor gets brackets, and a subscript or a power before one a space."""
    beside_factor = set()
    for index, (left, right) in enumerate(pairwise(row)):
        if _is_factor(left) and _is_factor(right):
            beside_factor |= {index, index + 1}
            parts[index] += " " * (left.tag in _SCRIPTED and "accent" not in left.attrib)
    return "".join(
        f"({part})" if index in beside_factor and _is_fraction(row[index]) else part
        for index, part in enumerate(parts)
    )


def _is_factor(element: Element) -> bool:
    return element.text not in (*_SPACED, ",")


def _is_fraction(element: Element) -> bool:
    wraps = element.tag in ("mrow", "mstyle") and len(element) == 1
    has_bar = element.tag == "mfrac" and element.get("linethickness") != "0em"
    return _is_fraction(element[0]) if wraps else has_bar


def _bracketed(element: Element, text: str) -> str:
    while element.tag == "mrow" and len(element) == 1 and not element.attrib:
        element = element[0]
    is_product = element.tag == "mrow" and len(element) > 1
    is_one = element.tag in _SCRIPTED or (_ONE_TERM.fullmatch(text) and not is_product)
    return text if is_one else f"({text})"
