"""Numbers and comparisons in words, true at every value."""

import math

from numpy.typing import ArrayLike

from components.compute.recipes import is_extension
from components.state.kinds import Settings


def number(value: ArrayLike, digits: int = 3) -> str:
    size = float(value)  # type: ignore[arg-type]
    if math.isinf(size):
        return "∞"
    if size == 0:
        return "0"
    text = f"{size:,.0f}" if 10**digits <= abs(size) < 1e6 else f"{size:#.{digits}g}"
    return (
        text.removesuffix(".")
        .replace("e-0", "e-")
        .replace("e+0", "e")
        .replace("e+", "e")
        .replace("-", "−")
    )


def precise(value: ArrayLike) -> str:
    return number(value, 6)


def given(value: float) -> str:
    """A setting, without the trailing zeros of a measurement."""
    return (
        "∞"
        if math.isinf(value)
        else f"{value:.4g}".replace("e-0", "e-").replace("e+0", "e").replace("-", "−")
    )


def percent(share: float) -> str:
    return f"{100 * share:.3g}%" if abs(share) < 9.995 else f"{number(100 * share)}%"


def counted(count: float, noun: str) -> str:
    if math.isinf(count):
        return f"infinitely many {noun}s"
    return f"{count:,.0f} {noun}{'' if count == 1 else 's'}"


def error_of(value: float) -> str:
    return "∞ (it diverges)" if math.isinf(value) else number(value)


def moves(before: float, after: float, what: str = "the error") -> str:
    """Such as "lowers the error from 0.467 to 0.358"."""
    if number(before) == number(after):
        return f"leaves {what} at {error_of(after)}"
    verb = "lowers" if after < before else "raises"
    return f"{verb} {what} from {error_of(before)} to {error_of(after)}"


def compared(error: float, rival: float, name: str) -> str:
    """Such as "better than the best single student (0.455)"."""
    if number(error) == number(rival):
        return f"level with {name}"
    return f"{'better' if error < rival else 'worse'} than {name} ({number(rival)})"


def theory_badges(s: Settings, weight_decay: float | None = None) -> list[str]:
    badges = ["overfitting"] if weight_decay is not None and weight_decay < s["sigma2"] else []
    return [*badges, "extension, checked only by simulation"] if is_extension(s) else badges
