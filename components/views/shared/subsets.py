"""Words for c. With bagging it cuts the number of draws, and c = 0 still hides data."""

import math
from dataclasses import replace

from components.framework.linear import HELD_OUT, Sampled
from components.framework.parameters import Choice
from components.text import percent


def is_bagging(s: Sampled) -> bool:
    return s.sampling == "bootstrap"


def missed(share: float) -> str:
    """How much of a large data set a bagged student never draws."""
    never = math.exp(share - 1)
    return percent(round(never, 2) if never < 0.99 else never)


def described(s: Sampled, share: float) -> str:
    """To follow "with": "20% held out", "ordinary bagging" or "bagging on 20% fewer draws"."""
    if not is_bagging(s):
        return f"{percent(share)} held out"
    return f"bagging on {percent(share)} fewer draws" if share else "ordinary bagging"


def menu_with_c(menu: Choice[str], label: str = "Cut in draws c") -> Choice[str]:
    """Under bagging its option "c" has this label, to agree with the slider."""
    assert HELD_OUT.renaming
    options = [*{**menu.options, "c": label}.items()]
    renaming = replace(HELD_OUT.renaming, name=menu.name, help=menu.help, options=options)
    return replace(menu, renaming=renaming)


def name_of_c(s: Sampled) -> str:
    return "cut in draws" if is_bagging(s) else "held-out share"
