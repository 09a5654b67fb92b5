"""Markdown and LaTeX in a lesson: what they become, and what is refused."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.lessons.file import checked, read_lesson, write_lesson
from components.lessons.formatting import formatted, plain
from components.lessons.formulas import BadText
from components.lessons.lesson import LessonError
from components.lessons.shown_step import show_step
from tests.support.channels import ask


def outline(nodes):
    """As in p(Hello em(you)), without the rows that only group."""
    said = []
    for node in nodes:
        if isinstance(node, str):
            said.append(node)
            continue
        inner = outline(node["props"]["children"])
        said.append(inner if node["type"] in ("mrow", "span") else f"{node['type']}({inner})")
    return "".join(said)


def elements(nodes):
    for node in nodes:
        if not isinstance(node, str):
            yield node["type"], {k: v for k, v in node["props"].items() if k != "children"}
            yield from elements(node["props"]["children"])


def lesson_of(**keys):
    return checked({"title": "T", "step": [{"title": "One"}, {"title": "Two", **keys}]})


def test_without_the_key_every_character_stays():
    words = "*a* $x$ <b>\n- [c](d) \\frac \b ![e](f)"
    step = show_step("x", lesson_of(link="vote", says=words), 2)
    assert step.says == words and outline(step.formatted.says) == f"p({words})"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("*a* **b** `$c$`\nd", "p(em(a) strong(b) code($c$) d)"),
        ("- a\n- b\n\n1. c", "ul(li(a)li(b))ol(li(c))"),
        ("# a\n> b", "h2(a)blockquote(p(b))"),
        ("    indented\n    lines", "p(indented lines)"),
        ("|a|\n|-|\n|b|", "div(table(thead(tr(th(a)))tbody(tr(td(b)))))"),
        ("$5 and $6", "p($5 and $6)"),
        ("5$ and 6$", "p(5$ and 6$)"),
        ("$5 buys $x$", "p($5 buys math(mi(x)))"),
        (r"\$x\$ in C:\\Users", r"p($x$ in C:\Users)"),
        ("<script>a</script> &lt;b&gt;", "p(<script>a</script> <b>)"),
        ("[1]: a note", "p([1]: a note)"),
        (r"$a_1*b_2*c$", "p(math(msub(mi(a)mn(1))mo(*)msub(mi(b)mn(2))mo(*)mi(c)))"),
        ("So\n$$\na\n- b\n$$\nholds", "p(So math(mi(a)mo(−)mi(b)) holds)"),
        ("> $$a\n> + b$$", "blockquote(p(math(mi(a)mo(+)mi(b))))"),
        ("$$\ne_k\n$$", "p(math(msub(mi(e)mi(k))))"),
        (r"\(a\) \[ b \]", "p(math(mi(a)) math(mi(b)))"),
        (r"\begin{equation}a\label{x}\end{equation}", "p(math(mtable(mtr(mtd(mi(a))))))"),
        (r"$$a \\ b$$", "p(math(mtable(mtr(mtd(mi(a)))mtr(mtd(mi(b))))))"),
        (r"$\mathbb E \mathbb{R} \mathcal L \mathbf{x1}$", "p(math(mi(𝔼)mi(ℝ)mi(ℒ)mi(𝐱)mn(𝟏)))"),
        (r"$\boldsymbol\beta$", "p(math(mi(𝜷)))"),
        (r"$$\left(\sum_k\right)$$", "p(math(mo(()munder(mo(∑)mi(k))mo())))"),
        (r"$\max_x$", "p(math(munder(mo(max)mi(x))))"),
        (r"$\text{<b> \& 5\%}$", "p(math(mtext(<b>\xa0&\xa05%)))"),
    ],
)
def test_what_words_become(words, expected):
    assert outline(formatted(words, True)) == expected


def test_aligned_equations_meet_at_their_sign():
    words = r"$$\begin{aligned} a &= b \\[2pt] &= c \end{aligned}$$"
    cells = [props for kind, props in elements(formatted(words, True)) if kind == "mtd"]
    assert [cell["columnalign"] for cell in cells] == ["right", "left"] * 2
    assert plain(formatted(words, True)) == "a = b; = c"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("**Why** [not](vote)?\n\n- a\n- b", "Why not?\n- a\n- b"),
        (r"$\rho\sigma^2 + \frac{1-\rho}{K}\sigma^2$", "ρσ^2 + ((1 − ρ)/K)σ^2"),
        (r"$\frac{\sigma^2}{2K} = -1$", "σ^2/(2K) = −1"),
        (r"$\sum_{k=1}^K w_k \log p_k$", "∑_(k=1)^K w_k log p_k"),
        (r"$\bar f$, $\sqrt{K}$, $\binom{n}{k}$", "f̄, √(K), (n choose k)"),
        (r"$$1 \text{ if $x_{1} \sim p$ holds}$$", "1 if x_1 ∼ p holds"),
        ("3. a\n4. b\n   - c", "3. a\n4. b\n- c"),
        (r"${\frac{a}{b}}^2 \not= c \tag{1}$", "(a/b)^2 ≠ c (1)"),
        ("$5% + 2ex$", "5% + 2ex"),
        (r"$$a \\% + b$$", "a; % + b"),
    ],
)
def test_plain_text_means_the_same(words, expected):
    assert plain(formatted(words, True)) == expected


def test_a_value_is_one_number_wherever_it_stands():
    says = r"**{{a.c%}}** $x^{{a.K}} \frac{{a.c%}}{{b.K}} \text{at {{a.c%}} off} + 1$"
    compare = {"a": "large-ensemble?c=0.25&K=12", "b": "large-ensemble?K=inf"}
    step = show_step("x", lesson_of(markdown=True, says=says, compare=compare), 2)
    assert outline(step.formatted.says).replace("\xa0", " ") == (
        "p(strong(25%) math(msup(mi(x)mn(12))mfrac(mn(25%)mn(∞))mtext(at 25% off)mo(+)mn(1)))"
    )


def test_links_open_apart_from_the_lesson():
    words = "[a](https://example.org/a) <mailto:a@example.org> [c](/vote?K=3)"
    links = [props for kind, props in elements(formatted(words, True)) if kind == "a"]
    addresses = ["https://example.org/a", "mailto:a@example.org", "vote?K=3"]
    assert [link["href"] for link in links] == addresses
    assert {(link["target"], link["rel"]) for link in links} == {("_blank", "noopener noreferrer")}


REFUSED = {
    "![a](https://example.org/a.png)": "cannot show an image",
    "[a](javascript:alert(1))": "must start with https://",
    "[a](JaVa&#83;cript:alert(1))": "must start with https://",
    "<javascript:alert(1)>": "must start with https://",
    "[a](data:text/html,x)": "must start with https://",
    "[a](//example.org)": "must start with https://",
    "[a](vote/../export/vote.zip)": "must start with https://",
    r"$\href{https://example.org}{a}$": r"cannot use \href",
    r"$\style{position:fixed}{a}$": r"cannot use \style",
    r"$\class{steps}{a}$": r"cannot use \class",
    r"$\includegraphics{a.png}$": r"cannot use \includegraphics",
    r"$\rule{99em}{99em}$": r"cannot use \rule",
    r"$\raise{9em}{a}$": r"cannot use \raise",
    r"$\color{url(a.png)} a$": "is not a colour",
    r"$\text{&#x3C;}$": "Write the character itself",
    r"$\def\a{\a\a}\a$": "cannot define commands",
    r"$\newcommand{\a}{\a\a}\a$": "cannot define commands",
    r"$\new\label{}command{\a}{b}\a$": "cannot define commands",
    r"$\hr\label{}ef{https://example.org}{a}$": r"cannot use \href",
    r"$\text{&\notag#xD800;}$": "Write the character itself",
    r"$a\hspace{99999em}b$": "10em at most",
    "$" + "{" * 400 + "}" * 400 + "$": "nested 12 deep",
    "$" + r"\sqrt" * 150 + " x$": "nested too deeply",
    ">" * 500 + " a": "nested 8 deep",
    "*" * 400 + "a" + "*" * 400: "nested 8 deep",
    "|a" * 150 + "\n" + "|-" * 150 + "\na" * 150: "300 cells at most",
    r"$\alpah$": r"The command \alpah is not known",
    r"$\mathbff{x}$": r"The command \mathbff is not known",
    r"$\begin{tikzpicture}a\end{tikzpicture}$": "“tikzpicture” is not known",
    r"$\frac{a}$": "lacks an argument",
    r"$\frac{a}{b$": "not closed",
    "$a^$": "A part is missing",
    r"$\left( a$": "A part is missing",
    "$a &= b$": r"needs \begin{aligned}",
    r"$\text{a \alpha}$": "holds only words",
    r"$ \alpha $": r"\alpha stands outside a formula",
    "$$a": "must end with $$",
}


@pytest.mark.parametrize("words", REFUSED, ids=lambda words: words[:30])
def test_a_refusal_names_the_step_the_key_and_the_cause(words):
    with pytest.raises(LessonError, match=f"^Step 2, says: .*{re.escape(REFUSED[words])}"):
        lesson_of(markdown=True, says=words)


@pytest.mark.parametrize("key", ["asks", "answer", "choices"])
def test_each_text_is_checked(key):
    bad = ["a", r"$\alpah$"] if key == "choices" else r"$\alpah$"
    with pytest.raises(LessonError, match=f"^Step 2, {key}: The formula"):
        lesson_of(**{"markdown": True, "asks": "Why?", key: bad})


@pytest.mark.parametrize(
    "command",
    ["frac", "beta", "bar", "text", "theta", "times", "rho", "right", "nu", "ne", "nabla"],
)
def test_a_backslash_between_double_quotes_is_never_lost_in_silence(command):
    file = (
        f'format = 1\ntitle = "T"\n[[step]]\ntitle = "S"\nmarkdown = true\nsays = "$\\{command} x$"'
    )
    with pytest.raises(LessonError, match=rf"Step 1, says: \\{command} has lost.*single quotes"):
        read_lesson(file.encode())


@pytest.mark.parametrize(
    "says",
    [
        "$" + r"\alpah" * 166 + "$",  # not converted, or the message would be another
        "$ $" + "x" * 990 + "$",
        "a|a|a\n-|-|-" + "\na" * 140,
        "1.\n" * 330,
        "a\n" * 500,
        "[" * 1000,
    ],
    ids=lambda says: says[:5],
)
def test_a_lesson_that_would_take_long_to_format_is_refused(says):
    steps = [{"title": "S", "markdown": True, "says": says}] * 60
    with pytest.raises(LessonError, match=r"Step \d+, markdown: .* too many formulas"):
        checked({"title": "T", "step": steps})


def test_the_editor_gives_no_link_that_has_too_many_formulas_to_open(client):
    steps = [{"title": "S", "markdown": True, "says": "$" + "x" * 990 + "$"}] * 30
    reply = ask(client, "lesson", task="write", draft={"title": "T", "step": steps})
    assert reply["refusal"].startswith("Step 21, Formatted text: the lesson has too many")
    assert reply["file"] and not reply["packed"]


def test_sixty_full_slides_are_not_too_many():
    says = "A **point** with $\\frac{\\sigma^2}{K}$ in it, and some more words after it.\n- " * 8
    steps = [{"title": "S", "markdown": True, "says": says}] * 60
    assert len(checked({"title": "T", "step": steps}).step) == 60


def test_a_saved_file_keeps_its_formulas():
    lesson = lesson_of(markdown=True, says='$$\n\\frac{\\nu}{\\beta}\n$$\nit\'s "so"')
    assert read_lesson(write_lesson(lesson).encode()) == lesson


PIECES = [
    *"{}{}^_&'[]()|<>\"%~ ax1",
    *(r"\\", r"\frac", r"\sqrt", r"\left(", r"\right)", r"\text{", r"\color{", r"\hspace{", "2em"),
    *(r"\begin{cases}", r"\end{cases}", r"\underbrace", r"\bar", r"\mathbf", r"\binom", r"\over"),
    *(r"\overset", r"\big", r"\not", r"\boxed", r"\operatorname{a}", r"\limits", r"\max", "{{c}}"),
]


@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8))
def test_any_formula_is_shown_or_refused_and_carries_nothing_active(pieces):
    try:
        nodes = formatted(f"$${''.join(pieces)}$$", True)
    except BadText:
        return
    for _, props in elements(nodes):
        assert not {"href", "src", "style", "class", "id"} & props.keys()


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"panel": "error"}, "panel: this needs a view"),
        ({"controls": ["c"]}, "controls: this needs a view"),
        ({"action": "play"}, "action: this needs a view"),
        ({"says": "{{ensemble}}"}, "says: .* has no value “ensemble”. Name a link under compare"),
        ({"asks": "?", "check": "c"}, "check: .* has no value “c”"),
        ({"link": "slide"}, "link: “slide” is not a view"),
    ],
)
def test_a_slide_refuses_what_needs_a_view(keys, said):
    with pytest.raises(LessonError, match=f"^Step 2, {said}"):
        lesson_of(**keys)


@pytest.mark.parametrize(
    ("query", "view"),
    [("", "lessons"), ("lesson=none", "lessons"), ("lesson=quick&step=1", "start")],
)
def test_a_slides_address_without_its_slide_leads_on(client, query, view):
    assert ask(client, "open", path="slide", query=query)["view"]["name"] == view
