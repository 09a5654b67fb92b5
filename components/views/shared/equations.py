"""The paper's equations for identical students, with the current values filled in."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

import numpy as np

import theory
from components.calculations.kinds import extensions, overfitting_decay
from components.framework import blocks
from components.framework.linear import IdenticalSettings, LinearSettings
from components.framework.view import Section, Slot
from components.text import number
from components.views.shared.maths import equation
from theory.exact import roots
from theory.types import Array

SECTION = Section("The equations (Krogh and Sollich, 1997)", [Slot("equations")])
CURVES = ("ensemble average", "members fits", "ambiguity gap")  # what ε, ε̄ and ā light
_SHARED_ERROR = "The error that students k and l share. With k = l it is one student’s own error."
_OWN_NOISE = r"{} + δ_{kl} \slider{T}{T_k} G_k"
ERROR_MATRIX = equation(
    r"ε_{kl} = \frac{ρ_k ρ_l + σ^2 γ_{kl}}{1 - γ_{kl}}" + _OWN_NOISE + r",\quad",
    r"γ_{kl} = (1 - ρ_k)(1 - ρ_l) \frac{α_{kl}}{α_k α_l}",
    says=_SHARED_ERROR,
    source="Eq. 16",
)
SYMBOLS = blocks.Text(
    "G measures how strongly a student responds to noise, and ρ is the share of its parameters "
    "that the data leave undetermined. α with one index is the data that a student sees, and with "
    "two the data that two students share. δ is 1 if k = l, and otherwise 0.",
    "quiet",
)
DERIVATION = blocks.Link("Where does the formula come from?", "derivation")
CANCELLING = blocks.Text(
    "Each student diverges, but in its own direction, so infinitely many have a finite average.",
    "quiet",
)
EXTENDED: list[blocks.Block] = [
    equation(
        r"ε_{kl} = \frac{B_{kl} + σ^2 γ_{kl}}{1 - γ_{kl}}" + _OWN_NOISE,
        says=_SHARED_ERROR,
        source="extends Eq. 16",
    ),
    blocks.Text(
        "These settings go beyond the paper. Its formula keeps this form, with a bias B, an "
        "overlap γ and a response G that allow for them. That agrees with simulation but is not "
        "proved."
    ),
    DERIVATION,
]


def undetermined_share(s: IdenticalSettings) -> float:
    """ρ = λG, with its limit at λ = 0."""
    return float(roots(np.asarray(s.alpha * (1 - s.test_fraction)), np.asarray(s.weight_decay))[0])


def identical_students(s: IdenticalSettings) -> list[blocks.Block]:
    if extensions(s.ensemble):
        return EXTENDED
    seen, rho = s.alpha * (1 - s.test_fraction), undetermined_share(s)
    G = theory.response(seen, s.weight_decay)
    return [
        equation(
            r"α_k = (1 - c) α = \value{α_k},\quad",
            r"\frac{1}{G} = \frac{α_k}{1 + G} + λ,\quad",
            r"G = \value{G},\quad ρ = λ G = \value{ρ}",
            says="The data that one student sees, and its ridge penalty, fix how it learns.",
            source="Eq. 13",
            values={"α_k": seen, "G": float(G), "ρ": rho},
        ),
        ERROR_MATRIX,
        SYMBOLS,
        DERIVATION,
    ]


def averaging(s: IdenticalSettings, error: float, who: str = "student") -> blocks.Block:
    # Students who take turns share more or less with each K, so that is no longer the K = ∞ curve.
    shared = "ε_{kl}" if s.sampling == "rotated" else r"\curve{endless}{ε_{kl}}"
    return equation(
        r"\curve{ensemble}{ε} = \frac{\curve{members}{ε_{kk}}}{K}"
        rf"+ \left(1 - \frac{{1}}{{K}}\right) {shared}",
        r"{} = \curve{ensemble}{\value{ε}}",
        says=f"Averaging shrinks one {who}’s error towards the part that all share (Eq. 15).",
        values={"ε": error},
    )


def weighting(error: float) -> blocks.Block:
    return equation(
        r"\curve{optimal}{ε} = \sum\limits_{k,l} \curve{weights}{ω_k ω_l} ε_{kl}"
        r"= \curve{optimal}{\value{ε}}",
        says="The optimal weights ω minimize this.",
        values={"ε": error},
    )


def effective_size(weights: Array) -> blocks.Block:
    return equation(
        r"K_\text{eff} = \frac{1}{\sum_k \curve{weights}{ω_k^2}} = \value{K_eff}",
        says="How many students the weights amount to.",
        source="Section IV",
        values={"K_eff": float(1 / (weights @ weights))},
    )


@dataclass(frozen=True)
class Term:
    name: str  # in a word or two
    latex: str
    plain: str  # its name in the table of exact values
    value: float
    curve: str = ""

    def lit(self, latex: str) -> str:
        return rf"\curve{{{self.curve}}}{{{latex}}}" if self.curve else latex

    @property
    def symbol(self) -> str:
        return self.lit(self.latex)

    @property
    def digits(self) -> str:
        return self.lit(rf"\value{{{self.plain}}}")


def sum_readouts(total: Term, first: Term, sign: Literal["+", "-"], second: Term) -> blocks.Block:
    """For the side of a plot: each symbol has its name above it and its value below."""
    terms, between = (total, first, second), rf"& \: {sign} \: &"
    equals = _equals(total, first, sign, second)
    rows = (
        " & & ".join(term.lit(rf"\text{{{term.name}}}") for term in terms),
        f"{total.symbol} & = & {first.symbol} {between} {second.symbol}",
        f"{total.digits} & {equals} & {first.digits} {between} {second.digits}",
    )
    return equation(
        r"\begin{matrix}" + r" \\ ".join(rows) + r"\end{matrix}",
        values={term.plain: term.value for term in terms},
    )


def _equals(total: Term, first: Term, sign: str, second: Term) -> str:
    """≈ where rounding spoils the sum, as in 0.358 ≈ 1.23 − 0.876."""
    values = total.value, first.value, second.value
    if not np.isfinite(values).all():
        return "="
    left, a, b = (Decimal(number(value).replace(",", "").replace("−", "-")) for value in values)
    return "=" if left == (a + b if sign == "+" else a - b) else r"\approx"


def _split(values: Sequence[float], curves: Sequence[str], who: str = "") -> list[Term]:
    spellings = (("ensemble", "ε", "ε"), (who, r"\bar{ε}", "ε̄"), ("disagreement", r"\bar{a}", "ā"))
    return [
        Term(*spelling, value, curve)
        for spelling, value, curve in zip(spellings, values, curves, strict=True)
    ]


def decomposition(
    error: float, mean_error: float, ambiguity: float, *, curves: Sequence[str] = CURVES
) -> blocks.Block:
    """On one line, for a section below the plot."""
    total, mean, spread = terms = _split((error, mean_error, ambiguity), curves)
    equals = _equals(total, mean, "-", spread)
    return equation(
        f"{total.symbol} = {mean.symbol} - {spread.symbol}",
        f"{{}} = {mean.digits} - {spread.digits} {equals} {total.digits}",
        says="The ensemble’s error is the mean error of those it averages, less their "
        "disagreement.",
        source="Eq. 3",
        values={term.plain: term.value for term in terms},
    )


def decomposition_readouts(
    error: float,
    mean_error: float,
    ambiguity: float,
    *,
    curves: Sequence[str] = CURVES,
    who: str = "students",
) -> blocks.Block:
    total, mean, spread = _split((error, mean_error, ambiguity), curves, who)
    return sum_readouts(total, mean, "-", spread)


def badges(s: LinearSettings, ensemble: theory.Ensemble) -> list[str]:
    found = ["overfitting"] if ensemble.weight_decay.max() < overfitting_decay(s.ensemble) else []
    return [*found, "beyond the paper"] if extensions(ensemble) else found


def error_matrix(s: LinearSettings) -> list[blocks.Block]:
    return EXTENDED if extensions(s.ensemble) else [ERROR_MATRIX, SYMBOLS, DERIVATION]
