"""Equations: their markup, their terms, and whether the numbers filled in make them true."""

import math

import pytest
from pytest import approx

from components.framework import blocks
from components.framework.links import from_link
from components.views.catalog import VIEWS
from components.views.shared import equations
from components.views.shared.maths import equation

THEORY_VIEWS = [name for name, view in VIEWS.items() if equations.SECTION in view.sections]


def nodes(trees):
    for tree in trees:
        if not isinstance(tree, str):
            yield tree
            yield from nodes(tree[2:])


def marked(block, kind):
    return [node[1][kind] for node in nodes(block.formula) if kind in node[1]]


def equations_of(name, query=""):
    view = VIEWS[name]
    slots = view.compute(from_link(view, query)[0]).blocks.values()
    return [block for slot in slots for block in slot if isinstance(block, blocks.Equation)]


def exact(name, query):
    found = equations_of(name, query)
    return {key: float(text) for block in found for key, text in block.exact.items()}


def test_only_a_bare_symbol_stands_for_its_slider():
    block = equation(r"α_k = \frac{(1 - c) α}{σ^2} + \slider{T}{T_k} + \curve{optimum}{c^*}")
    assert marked(block, "data-slider") == ["c", "alpha", "sigma2", "T"]
    assert "mfrac" in [node[0] for node in nodes(block.formula)]


def test_a_value_is_never_read_as_latex_and_keeps_its_digits():
    block = equation(r"\value{x} \value{name}", values={"x": math.pi, "name": r"\frac<b>"})
    assert block.values == {"x": "3.14", "name": r"\frac<b>"} and "frac" not in str(block.formula)
    assert float(block.exact["x"]) == approx(math.pi, rel=1e-11)


@pytest.mark.parametrize(("latex", "cause"), [(r"\value{G}", "for G"), (r"\farc{1}{2}", "farc")])
def test_a_mistake_in_an_equation_is_named(latex, cause):
    with pytest.raises(KeyError, match=cause):
        equation(latex)


@pytest.mark.parametrize(
    ("mean", "ambiguity", "spoiled"), [(0.5, 0.1, False), (1.234, 0.876, True), (2e6, 5e5, False)]
)
@pytest.mark.parametrize("form", [equations.decomposition, equations.decomposition_readouts])
def test_a_sum_that_rounding_spoils_is_not_called_equal(form, mean, ambiguity, spoiled):
    assert ("≈" in str(form(mean - ambiguity, mean, ambiguity).formula)) == spoiled


@pytest.mark.parametrize("name", THEORY_VIEWS)
def test_a_drag_converts_nothing(name):
    before, after = (equations_of(name, f"sigma2={noise}") for noise in (0.3, 0.31))
    pieces = [
        (old, new)
        for first, second in zip(before, after, strict=True)
        for old, new in zip(first.formula, second.formula, strict=True)
        if "≈" not in f"{old}{new}"
    ]
    assert pieces and all(old is new for old, new in pieces)


def test_the_printed_formulas_give_the_printed_values():
    alpha, noise, lam, T, c, K = 1.5, 0.4, 0.07, 0.2, 0.3, 6
    v = exact("learning-noise", f"alpha={alpha}&sigma2={noise}&lambda={lam}&T={T}&c={c}&K={K}")
    seen, G, rho = v["α_k"], v["G"], v["ρ"]
    assert (seen, 1 / G, rho) == approx(((1 - c) * alpha, seen / (1 + G) + lam, lam * G))
    own, shared = (
        (rho**2 + noise * gamma) / (1 - gamma)
        for gamma in ((1 - rho) ** 2 / seen, (1 - rho) ** 2 / alpha)
    )
    assert v["ε"] == approx((own + T * G) / K + (1 - 1 / K) * shared)
    assert (v["TG/K"], v["ε"]) == approx((T * G / K, v["ε₀"] + T * G / K))

    v = exact("learning-curves", f"alpha={alpha}&sigma2={noise}&lambda={lam}&T={T}&K={K}")
    rho = v["ρ at the best c"]
    cost = (1 - rho) * (noise - lam) / (rho**2 + lam) + T / lam
    assert v["ε at the best c"] == approx(rho + rho / K * cost)
    assert v["Its bound"] == approx(rho * (1 + ((noise + T) / lam - 1) / K))
