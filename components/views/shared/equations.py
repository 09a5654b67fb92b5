"""The paper's equations for identical students, with the current values filled in."""

import numpy as np

import theory
from components.calculations.kinds import is_extension
from components.model import blocks
from components.model.linear import IdenticalSettings, LinearSettings
from components.model.view import Section, Slot
from components.text import given, precise
from theory.exact.response import roots

EXTENSION = "beyond the paper"
SECTION = Section("The equations (Krogh and Sollich, 1997)", [Slot("equations")])
ERROR_MATRIX = blocks.Equation(
    "ε_{kl} = (ρ_{k}ρ_{l} + σ²γ_{kl})/(1 − γ_{kl}) + δ_{kl}T_{k}G_{k},   "
    "γ_{kl} = (1 − ρ_{k})(1 − ρ_{l}) α_{kl}/(α_{k}α_{l})",
    "Eq. 16",
)
CANCELLING = blocks.Text(
    "Each member diverges, but in its own direction, so infinitely many have a finite average.",
    "quiet",
)
EXTENDED: list[blocks.Block] = [
    blocks.Equation("ε_{kl} = (B_{kl} + σ²γ_{kl})/(1 − γ_{kl}) + δ_{kl}T_{k}G_{k}", "extension"),
    blocks.Text(
        "These settings go beyond the paper. Its Eq. 16 keeps this form, with a bias B, an overlap "
        "γ and a response G that allow for them. That agrees with simulation but is not proved."
    ),
]


def undetermined_share(s: IdenticalSettings) -> float:
    """ρ = λG, with its limit at λ = 0."""
    return float(roots(np.asarray(s.alpha * (1 - s.test_fraction)), np.asarray(s.weight_decay))[0])


def identical_students(s: IdenticalSettings) -> list[blocks.Block]:
    if is_extension(s.ensemble):
        return EXTENDED
    seen, rho = s.alpha * (1 - s.test_fraction), undetermined_share(s)
    G = theory.response(seen, s.weight_decay)
    return [
        blocks.Equation(
            f"1/G = α_{{k}}/(1 + G) + λ with α_{{k}} = (1 − c)α = {given(seen)} and "
            f"λ = {given(s.weight_decay)}, so G = {precise(G)} and ρ = λG = {precise(rho)}",
            "Eq. 13",
        ),
        ERROR_MATRIX,
        blocks.Text(
            "G measures how strongly a student responds to noise, ρ is the share of its parameters "
            "that the data leave undetermined, and α with two indices is the data that two "
            "students share.",
            "quiet",
        ),
    ]


def decomposition(error: float, mean_error: float, ambiguity: float) -> blocks.Block:
    if mean_error == np.inf:
        return blocks.Equation(f"ε = ε̄ − ā = {precise(error)}, where ε̄ diverges", "Eq. 3")
    values = f"{precise(mean_error)} − {precise(ambiguity)} = {precise(error)}"
    return blocks.Equation(f"ε = ε̄ − ā = {values}", "Eq. 3")


def decomposition_readouts(error: float, mean_error: float, ambiguity: float) -> blocks.Block:
    rows = {"Members ε̄": mean_error, "− Ambiguity ā": ambiguity, "= Ensemble ε": error}
    return blocks.Readouts([(name, precise(value)) for name, value in rows.items()])


def badges(s: LinearSettings, ensemble: theory.Ensemble) -> list[str]:
    overfitting = ["overfitting"] if ensemble.weight_decay.max() < s.noise else []
    return overfitting + [EXTENSION] * is_extension(ensemble)


def error_matrix(s: LinearSettings) -> list[blocks.Block]:
    return EXTENDED if is_extension(s.ensemble) else [ERROR_MATRIX]
