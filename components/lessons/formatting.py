"""A step's words as nodes for the page, and as plain text. No HTML is ever written or parsed."""

import re
from collections.abc import Callable, Iterator
from typing import Any
from xml.etree.ElementTree import Element

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from components.lessons.formula_text import as_text
from components.lessons.formulas import BadText, is_command, mathml
from components.lessons.lesson import QUOTE
from components.text import quoted
from components.views.catalog import VIEWS

# Text, or an element in the form of Dash's components, which `assets/scripts/layout.js` builds.
Node = str | dict[str, Any]
Fill = Callable[[str], str]  # puts values in place of their names

MAX_NESTING = 8  # of lists, quotations and emphasis, one within the other
MAX_CELLS = 300  # of one text's tables

_BRACKETED = re.compile(
    r"\\\((?P<inline>.+?)\\\)|\\\[(?P<display>.+?)\\]"
    r"|(?P<bare>\\begin\{(?P<name>(?:equation|align|gather|eqnarray)\*?)}.+?\\end\{(?P=name)})",
    re.DOTALL,
)
_CODE_OR_FORMULA = re.compile(
    rf"(?P<code>`+).+?(?P=code)|\\[\\$]|\$\$.+?\$\$|{_BRACKETED.pattern}|\$[^$]+\$(?!\d)", re.DOTALL
)
_ESCAPES = {"\b": "b", "\f": "f", "\t": "t", "\r": "r", "\n": "n"}
_ELEMENTS = {
    *("p", "em", "strong", "s", "ul", "ol", "li", "blockquote", "hr"),
    *("table", "thead", "tbody", "tr", "th", "td"),
}
_BLOCKS = {"p", "li", "tr", "h2", "h3", "pre"}
_FIRST_STAND_IN = 0xF0000  # private characters, which stand for values while LaTeX is converted


def _bracketed_formula(state: StateInline, silent: bool) -> bool:
    found = _BRACKETED.match(state.src, state.pos, state.posMax)
    if found and not silent:
        token = state.push("math_inline" if found["inline"] else "math_inline_double", "math", 0)
        token.content = found["inline"] or found["display"] or found["bare"]
    if found:
        state.pos = found.end()
    return bool(found)


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """`_link` refuses with a message, where the library would leave the brackets standing."""
        return True


# Indented lines are no code, since a file's texts are often indented.
_PARSER = _Parser("commonmark", {"html": False, "maxNesting": 4 * MAX_NESTING})
_PARSER.enable(["table", "strikethrough"]).disable(["code", "text_join", "reference"])
_PARSER.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
_PARSER.disable("math_block").inline.ruler.before("escape", "bracketed", _bracketed_formula)


def formatted(words: str, markdown: bool, fill: Fill = str) -> list[Node]:
    """For an element of the class `formatted`. It raises `BadText`, but never for plain words."""
    if not markdown:
        return [_element("p", fill(words), className="plain")] if words else []
    return [*_children(SyntaxTreeNode(_tokens(words)), fill)]


def plain(nodes: list[Node]) -> str:
    """Formatted Markdown for an answer sheet, a list or a spreadsheet."""
    lines = "".join(map(_text_of, nodes)).split("\n")
    return "\n".join(filter(None, (" ".join(line.split()).removesuffix(" |") for line in lines)))


def markup_size(words: str) -> int:
    """What the time to format it grows with: the parser's tokens, and its formulas' characters."""
    try:
        tokens = _with_children(_tokens(words))
    except BadText:
        return len(words)
    formulas = sum(len(one.content) for one in tokens if one.tag == "math")
    return len(tokens) + formulas + 5 * words.count("[")  # each [ starts a slow search for a link


def has_formula(words: str) -> bool:
    return any(one.tag == "math" for one in _with_children(_tokens(words)))


def _text_of(node: Node) -> str:
    if isinstance(node, str):
        return node
    kind, props = node["type"], node["props"]
    if kind == "math":
        return f" {props['alttext']} " if "display" in props else str(props["alttext"])
    parts = [*map(_text_of, props["children"])]
    if kind in ("ul", "ol"):
        items = enumerate(parts, props.get("start", 1))
        return "".join(f"\n{'-' if kind == 'ul' else f'{n}.'} {item}" for n, item in items)
    end = "\n" if kind in _BLOCKS or kind == "br" else " | " if kind in ("th", "td") else ""
    return "".join(parts) + end


def _tokens(words: str) -> list[Token]:
    _check_backslashes(words)
    lines = words.splitlines()
    columns = (line.count("|") for line in lines if re.fullmatch(r"[-|:>\s]+", line))
    if max(columns, default=0) * len(lines) > MAX_CELLS:  # short rows are filled up with cells
        raise BadText(f"A table can have about {MAX_CELLS} cells at most.")

    def on_one_line(found: re.Match[str]) -> str:
        """A formula's line that starts with + or - would otherwise begin a list."""
        if found["code"] or re.match(r"\$[^$]", found[0]):
            return found[0]
        in_quotation = words[: found.start()].rpartition("\n")[2].lstrip().startswith(">")
        return re.sub(r"\n[ >]*" if in_quotation else "\n", " ", found[0])

    tokens = _PARSER.parse(_CODE_OR_FORMULA.sub(on_one_line, words))
    if any(one.level > 2 * MAX_NESTING for one in _with_children(tokens)):
        raise BadText(f"Lists, quotations and emphasis can be nested {MAX_NESTING} deep at most.")
    return tokens


def _with_children(tokens: list[Token]) -> list[Token]:
    return [one for top in tokens for one in (top, *(top.children or ()))]


def _check_backslashes(words: str) -> None:
    r"""Between TOML's double quotes, \frac is a form feed and "rac", and \nu a new line and "u"."""
    formulas = [one.span() for one in _CODE_OR_FORMULA.finditer(words) if not one["code"]]
    for found in re.finditer(r"([\b\f\t\r\n])(?![ei] ?[_^(=])([a-zA-Z]*)", words):
        command = f"\\{_ESCAPES[found[1]]}{found[2]}"
        within = any(start < found.start() < end for start, end in formulas)
        if found[1] in "\b\f" or (within and is_command(command)):
            other = " If a new line is meant, start it with a space." if found[1] == "\n" else ""
            raise BadText(
                f"{command[:40]} has lost its backslash, as it does between double quotes. Put "
                f"the text between single quotes ('…' or '''…'''), or double it.{other}",
                f"{command[:40]} seems to have lost its backslash. Type it again.{other}",
            )


def _element(kind: str, *children: Node, **attributes: Any) -> dict[str, Any]:
    return {"type": kind, "props": {"children": [*children], **attributes}}


def _children(parent: SyntaxTreeNode, fill: Fill) -> Iterator[Node]:
    for node in parent.children:
        inner = _children(node, fill)
        match node.type:
            case "text_special" if re.fullmatch(r"\\[a-zA-Z]", node.content):
                rest = node.next_sibling.content if node.next_sibling else ""
                command = node.content + re.split("[^a-zA-Z]", rest)[0]
                raise BadText(
                    f"{command[:40]} stands outside a formula. Write a formula as $x$, with no "
                    "space just inside a $ and no digit just outside, and a backslash as \\\\."
                )
            case "text" if "$$" in node.content:
                raise BadText("A formula that begins with $$ must end with $$.")
            case "text" | "text_special":
                yield fill(node.content)
            case "softbreak":
                yield " "
            case "hardbreak":
                yield _element("br")
            case "code_inline":
                yield _element("code", fill(node.content))
            case "fence":
                yield _element("pre", fill(node.content.rstrip("\n")))
            case "heading":  # the step's title is the page's h1
                yield _element("h2" if node.tag in ("h1", "h2") else "h3", *inner)
            case "math_inline" | "math_inline_double":
                yield _formula(node.content, fill, display=node.type != "math_inline")
            case "link":
                yield _element("a", *inner, **_link(str(node.attrs["href"])))
            case "image":
                raise BadText("A lesson cannot show an image, since it loads nothing. Link to it.")
            case "table":
                yield _element("div", _element("table", *inner), className="wide", tabIndex=0)
            case _ if node.tag in _ELEMENTS and not node.hidden:
                yield _element(node.tag, *inner, **_attributes(node))
            case _:
                yield from inner


def _attributes(node: SyntaxTreeNode) -> dict[str, Any]:
    if "start" in node.attrs:
        return {"start": int(node.attrs["start"])}
    side = str(node.attrs.get("style")).removeprefix("text-align:")
    return {"className": f"to-{side}"} if side in ("center", "right") else {}


def _link(address: str) -> dict[str, str]:
    """A view's address is relative, so it holds under any prefix."""
    opens = {"target": "_blank", "rel": "noopener noreferrer"}
    if re.match(r"https?://[^/]|mailto:.", address, re.IGNORECASE):
        return {"href": address, "title": address, **opens}
    if re.split("[?#]", view := address.removeprefix("/"))[0] in VIEWS:
        return {"href": view, "className": "to-view", **opens}
    raise BadText(
        f"The link {quoted(address)} must start with https://, http:// or mailto:, or name a view "
        "of this site, such as large-ensemble?c=0.3."
    )


def _formula(latex: str, fill: Fill, *, display: bool) -> Node:
    """A value is one number wherever it stands, so x^{{K}} raises all its digits."""
    values: dict[int, str] = {}

    def stand_in(quote: re.Match[str]) -> str:
        values[code := _FIRST_STAND_IN + len(values)] = fill(quote[0])
        return chr(code)

    try:
        root = mathml(QUOTE.sub(stand_in, latex), display=display)
    except BadText as problem:
        raise BadText(f"The formula {quoted(latex.strip())} cannot be shown. {problem}") from None
    for token in root.iter():
        if token.text and (text := token.text.translate(values)) != token.text:
            token.tag, token.text = "mn" if token.tag == "mi" else token.tag, text
    root.set("alttext", as_text(root))
    if display:
        return _element("span", _mathml_node(root), className="wide displayed", tabIndex=0)
    return _element("span", _mathml_node(root), className="in-line")


def _mathml_node(element: Element) -> Node:
    children = [element.text] if element.text else map(_mathml_node, element)
    return _element(element.tag, *children, **element.attrib) | {"namespace": "mathml"}
