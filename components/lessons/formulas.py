"""A lesson's LaTeX as MathML. It may be a stranger's, so only listed elements and attributes pass.

latex2mathml writes MathML 3 and passes over much that it does not know. Browsers have MathML Core.
"""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from xml.etree.ElementTree import Element

from latex2mathml import commands
from latex2mathml.converter import convert_to_element
from latex2mathml.symbols_parser import convert_symbol

from components.text import quoted

MAX_DEPTH = 12  # of braces
MAX_EMS = 10  # of a space or a bracket
_MAX_LEVELS = 40  # of elements

_COMMAND = re.compile(r"\\(?:[a-zA-Z]+|.)", re.DOTALL)
_MACROS = r"\\(?:(?:re)?new(?:command|environment)|[egx]?def|let|DeclareMathOperator)"
_LOADS_OR_MOVES = (
    r"\\(?:href|url|style|class|cssId|includegraphics|input|unicode|rule|raise|lower"
    r"|move(?:left|right)|(?:math)?[lrc]lap|f?colorbox|mathchoice|sideset|skew|verb|m?kern|[hm]skip)"
)
# latex2mathml takes any command that begins with \math for a font.
_MATH_COMMANDS = (
    r"\\math(?:bb|bf|cal|frak|it|normal|rm|scr|sf|tt|ring|strut|bin|op|ord|rel|open|close)"
)
_ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{([^{}]*)}")
_STANDS_FOR = {
    **dict.fromkeys(("aligned", "align", "align*", "split", "eqnarray", "eqnarray*"), "align*"),
    **dict.fromkeys(("gathered", "gather", "gather*", "equation", "equation*"), "matrix"),
    **{name: name for name in ("array", "cases", "matrix", "smallmatrix")},
    **{f"{bracket}matrix": f"{bracket}matrix" for bracket in "pbBvV"},
}
_REWRITTEN = {
    r"\\label\{[^{}]*}|\\(?:nonumber|notag)\b": "",
    r"(?<=\\\\)\[[\d.]+[a-z]{2}]": "",  # more room between two rows
    r"\\mathds(?![a-z])|\\mathbbm(?![a-z])": r"\\mathbb",
    r"\\arg\s*(?:\\,)?\\(min|max)(?![a-z])": r"\\operatorname*{arg\1}",
    r"\\not\s*=": r"\\neq ",  # whose stroke would stand beside the sign
    r"\\tag\{([^{}]*)}": r"\\qquad\\text{(\1)}",  # which would read as a factor
    r"\\sim(?![a-zA-Z])": "∼",  # which would become a tilde
    r"(?<!\\)((?:\\\\)*)%": r"\1\\%",  # as a comment it would drop the rest of the line unseen
    r"(?<=\d)(?=\s*(?:in|mm|cm|pt|e[mx]|pc|bp|dd|cc|sp|mu)(?!\s*}))": "{}",  # 2ex is no length
}

_TOKENS = ("mi", "mn", "mo", "mtext")
_CHILDREN = {
    **dict.fromkeys(("mfrac", "mroot", "msub", "msup", "munder", "mover"), 2),
    **dict.fromkeys(("msubsup", "munderover"), 3),
}
_ROWS = ("math", "mrow", "mstyle", "msqrt", "mpadded", "mphantom", "mtd")
_ELEMENTS = {*_TOKENS, *_CHILDREN, *_ROWS, "mspace", "mtable", "mtr"}
_SWITCHES = ("accent", "displaystyle", "fence", "largeop", "movablelimits", "separator", "stretchy")
_ATTRIBUTES = {
    **dict.fromkeys(_SWITCHES, "true|false"),
    "columnalign": "left|center|right",
    "form": "prefix|infix|postfix",
    "mathcolor": "[a-zA-Z]{3,20}|#[0-9a-fA-F]{3}|#[0-9a-fA-F]{6}",
    "data-line": "box|updiagonalstrike",
    "scriptlevel": "[012]",
}
_LENGTHS = ("width", "linethickness", "lspace", "rspace", "minsize", "maxsize")
_EMS = {"em": 1, "ex": 0.45, "mu": 1 / 18, "pt": 0.1, "px": 0.06, "mm": 0.28, "cm": 2.8, "in": 7.2}
_ALPHABETS = {"bold-italic": "BOLD ITALIC", "sans-serif-italic": "SANS-SERIF ITALIC"}
_ENTITY = re.compile(r"&#x([0-9A-F]{4,5});")  # latex2mathml leaves these in its elements' text
_THIN = "0.167em"
_TIGHT = {"lspace": "0em", "rspace": "0em"}
_BEFORE_A_SIGN = tuple("([{⟨,;=<>≤≥≈≠∼∝→←∈×·⋅/")


class BadText(ValueError):
    """Its message names the cause."""

    def __init__(self, message: str, in_editor: str = "") -> None:
        super().__init__(message)
        self.in_editor = in_editor or message  # without advice about a file


def is_command(name: str) -> bool:
    known = (commands.CONVERSION_MAP, commands.FUNCTIONS)
    return bool(convert_symbol(name)) or any(name in names for names in known)


def mathml(latex: str, *, display: bool) -> Element:
    latex = _rewritten(latex)
    _check_source(latex)  # only now, since dropping a \label joins what stood around it
    try:
        root = convert_to_element(latex, display="block" if display else "inline")
        if any(one.get("linebreak") for one in root.iter()):  # browsers break no lines
            rows = rf"\begin{{matrix}}{latex}\end{{matrix}}"
            root = convert_to_element(rows, display="block")
    except Exception:  # its errors have no common base, and say nothing that helps
        raise BadText(r"A part is missing or doubled. Check each ^, _, \left and \begin.") from None
    _clean(root, 0)
    _tighten_scripts(root)
    if display:
        root.set("display", "block")
        for table in root.iter("mtable"):
            if table in root[0]:  # lines of a derivation, and no cases or matrix in brackets
                table.set("displaystyle", str(len(root[0]) == 1).lower())
    return root


def _check_source(latex: str) -> None:
    for command in _COMMAND.findall(latex):
        if re.fullmatch(_MACROS, command):
            raise BadText(f"A lesson cannot define commands, as {command} does. Write them out.")
        if re.fullmatch(_LOADS_OR_MOVES, command):
            raise BadText(f"A lesson cannot use {command}.")
        if command.startswith(r"\math") and not re.fullmatch(_MATH_COMMANDS, command):
            raise BadText(f"The command {command[:40]} is not known.")
    if "&#" in latex:
        raise BadText("Write the character itself, and not its code.")
    depth = 0
    for brace in re.findall("[{}]", _COMMAND.sub("", latex)):
        depth += 1 if brace == "{" else -1
        if depth < 0:
            raise BadText("A } has no { before it.")
        if depth > MAX_DEPTH:
            raise BadText(f"Braces can be nested {MAX_DEPTH} deep at most.")
    if depth:
        raise BadText("A { is not closed.")
    ends = [end for end, _ in _ENVIRONMENT.findall(latex)]
    if ends.count("begin") != ends.count("end"):
        raise BadText(r"Each \begin needs its \end.")


def _rewritten(latex: str) -> str:
    def environment(found: re.Match[str]) -> str:
        if found[2] not in _STANDS_FOR:
            raise BadText(f"The environment {quoted(found[2])} is not known. Try aligned.")
        return rf"\{found[1]}{{{_STANDS_FOR[found[2]]}}}"

    def outside_text(found: re.Match[str]) -> str:
        return re.sub(r"(?<!\\)\$([^$]+)\$", r"}{\1}\\text{", found[0])

    latex = re.sub(r"\\text\{(?:[^{}$]*\$[^$]+\$)+[^{}$]*}", outside_text, latex)
    for pattern, replacement in _REWRITTEN.items():
        latex = re.sub(pattern, replacement, latex)
    return _ENVIRONMENT.sub(environment, latex)


def _clean(element: Element, level: int) -> None:
    if level > _MAX_LEVELS:
        raise BadText("It is nested too deeply.")
    if element.tag == "menclose":  # which the style sheet draws
        element.tag, element.attrib = "mrow", {"data-line": element.get("notation", "")}
    if element.tag not in _ELEMENTS:
        raise BadText("A browser cannot show it.")
    if element.tag in ("munder", "mover") and len(element) == 3:  # as in \underbrace{x}_a^b
        element.tag = "munderover"
    if len(element) != _CHILDREN.get(element.tag, len(element)):
        _regroup(element)
    variant = element.get("mathvariant", "")
    element.attrib = dict(_allowed(element))
    if element.text:
        _clean_token(element, variant)
    for child in element:
        if variant:
            child.attrib.setdefault("mathvariant", variant)
        _clean(child, level + 1)
    if element.tag in _ROWS:
        _space_names(element)
        _space_signs(element)
    elif element.tag in ("msub", "msubsup") and _takes_limits(element[0]):
        element.tag = "munder" if element.tag == "msub" else "munderover"
        element[0].set("movablelimits", "true")  # beside it within a line of text
    elif element.tag == "msup" and element[1].text in tuple("′″‴"):
        element.tag = "mrow"  # the font's primes are raised already
        element[1].attrib |= _TIGHT
    elif element.tag in ("mover", "munder") and element[1].tag == "mo":
        _set_accent(element)


def _regroup(element: Element) -> None:
    """A matrix or a binomial comes with its brackets as three elements, where one should stand."""
    extra = len(element) - _CHILDREN[element.tag]
    if extra < 0 or element.tag == "mfrac":
        raise BadText("A command lacks an argument. Put each between { and }.")
    base = Element("mrow")
    base.extend(element[: extra + 1])
    element[: extra + 1] = [base]


def _allowed(element: Element) -> Iterator[tuple[str, str]]:
    for name, value in element.attrib.items():
        if name in _LENGTHS and element.tag != "mpadded":
            yield name, f"{_ems(value):.3g}em"
        elif name in _ATTRIBUTES and re.fullmatch(_ATTRIBUTES[name], value):
            yield name, value
        elif name == "mathcolor":
            raise BadText(f"{quoted(value)} is not a colour, such as red or #0072b2.")


def _ems(length: str) -> float:
    if length in ("0", "negativethinmathspace", "negativemediummathspace"):
        return 0
    found = re.fullmatch(r"(-?\d*\.?\d+)\s*([a-z]{2})", length)
    if not (found and found[2] in _EMS):
        raise BadText(f"{quoted(length)} is not a length, such as 2em.")
    if abs(ems := float(found[1]) * _EMS[found[2]]) > MAX_EMS:
        raise BadText(f"A length can be {MAX_EMS}em at most.")
    return max(ems, 0)


def _clean_token(token: Element, variant: str) -> None:
    text = _ENTITY.sub(lambda code: chr(int(code[1], 16)), token.text or "")
    if token.tag == "mtext":
        if "$" in text.replace(r"\$", "") or re.search(r"\\[a-zA-Z(]", text):
            raise BadText(r"\text{…} holds only words. Close it before a symbol or a command.")
        text = re.sub(r"\\([%&#$_])|\\[ ,;\xa0]", lambda one: one[1] or "\xa0", text)
    elif text.startswith("\\") and len(text) > 1:
        raise BadText(f"The command {text[:40]} is not known.")
    elif token.text == "&":
        raise BadText(r"An & needs \begin{aligned} … \end{aligned} around it. For “and” write \&.")
    if token.tag == "mi" and len(text) == 1 and text in ":;∼−±×·≤≥≈≠→∈∑′″‴":
        token.tag = "mo"
    if token.tag == "mo" and text in "∞∂∇∅⊤":
        token.tag, variant = "mi", "normal"
    if token.tag == "mo" and text in "/|‖":
        token.attrib |= _TIGHT
    if token.tag != "mtext" and text in "⟨⟩⌊⌋⌈⌉{}|‖" and "fence" not in token.attrib:
        token.tag = "mo"
        token.attrib.setdefault("stretchy", str("minsize" in token.attrib).lower())
    if token.tag == "mi" and (variant == "normal" or re.fullmatch("[Α-Ω]", text)):
        token.set("mathvariant", "normal")
    token.text = "".join(_in_alphabet(letter, variant) for letter in text)


def _in_alphabet(letter: str, variant: str) -> str:
    """Browsers take bold, script and other letters only as characters of their own."""
    if variant in ("", "normal"):
        return letter
    alphabet = _ALPHABETS.get(variant, variant.upper())
    name = re.sub("LATIN |GREEK |LETTER |LUNATE ", "", unicodedata.name(letter, ""))
    older = alphabet.replace("FRAKTUR", "BLACK-LETTER")  # ℝ and some others came first
    upright = alphabet.removesuffix(" ITALIC")  # there are no italic digits
    for prefix in (f"MATHEMATICAL {alphabet}", older, f"MATHEMATICAL {upright}"):
        with suppress(KeyError):
            return unicodedata.lookup(f"{prefix} {name}")
    return letter


def _space_names(row: Element) -> None:
    """As TeX does around log, max and Var: a thin space, but none beside a bracket or a sign."""

    def nucleus(element: Element) -> Element:
        scripted = element.tag in _CHILDREN and element.tag not in ("mfrac", "mroot")
        return nucleus(element[0]) if scripted else element

    def is_name(token: Element) -> bool:
        return token.tag in ("mi", "mo") and bool(re.match("[a-zA-Z]{2}", token.text or ""))

    parts = [nucleus(child) for child in row]
    for name in filter(is_name, parts):
        name.tag = "mo"
        name.attrib |= _TIGHT
    for left, right in pairwise(parts):
        if is_name(left) and (right.tag != "mo" or is_name(right)):
            left.set("rspace", _THIN)
        elif is_name(right) and (left.tag != "mo" or left.text in (")", "]")):
            right.set("lspace", _THIN)


def _space_signs(row: Element) -> None:
    """Browsers space the minus of "= −1" as that of a difference, and pad large brackets."""
    for left, right in pairwise(row):
        if right.text in ("−", "+", "±") and left.text in _BEFORE_A_SIGN:
            right.attrib |= _TIGHT
    for child in row:
        if "minsize" in child.attrib:
            child.attrib |= _TIGHT


def _takes_limits(base: Element) -> bool:
    names = ("∑", "∏", "lim", "max", "min", "sup", "inf")
    return base.get("movablelimits") == "true" or base.text in names


def _tighten_scripts(root: Element) -> None:
    """As in TeX, the k=1 under a sum has no spaces."""
    for element in root.iter():
        if element.tag in _CHILDREN and element.tag != "mfrac":
            for sign in (one for script in element[1:] for one in script.iter("mo")):
                sign.attrib = _TIGHT | sign.attrib


def _set_accent(element: Element) -> None:
    mark = element[1]
    if mark.text in ("⏞", "⏟"):
        return
    if mark.text == "―":  # \overline and \underline, which the style sheet draws
        element.set("data-line", "top" if element.tag == "mover" else "bottom")
        element.tag = "mrow"
        element.remove(mark)
    elif element.tag == "mover" and mark.text in tuple("¯^~˙¨ˇ˘´`→"):
        element.set("accent", "true")
        is_wide = sum(len(one.text or "") for one in element[0].iter()) > 1
        forms = {"^": "\u0302", "~": "\u0303"} if is_wide else {"^": "ˆ", "~": "˜"}
        mark.text = forms.get(mark.text or "", mark.text)
        mark.set("stretchy", str(is_wide).lower())
        if mark.text == "→":
            element.set("accent", "false")  # which makes the arrow small
