"""Where a round stands on boosting's curve of test errors, in words."""

from components.text import number
from theory.types import Array


def course(errors: Array, now: int) -> str:
    best = int(errors.argmin())
    if best == len(errors) - 1 and errors[best] < 0.999 * errors[-2]:
        return f"Boosting is still improving in round {best}, at {number(errors[best])}."
    if errors[now] <= 1.02 * errors[best] + 1e-9:
        return "Boosting is near the lowest point of its curve."
    if best > now:
        return f"Boosting goes on to {number(errors[best])} in round {best}."
    when = f"in round {best}" if best else "before the first round"
    return f"Boosting had {number(errors[best])} {when}, and now overfits."
