"""Seeded random settings, for tests that run over every view."""

from components.framework.links import changed
from components.framework.parameters import Choice, Number, PerStudent


def random_settings(view, rng, ends=0.5, **fixed):
    """Each parameter at its default, at an end of its range, or anywhere on its slider."""
    texts = {}
    for key, kind in view.own.items():
        count, kind = (3, kind.each) if isinstance(kind, PerStudent) else (1, kind)
        if isinstance(kind, Number) and rng.random() < 0.7:
            pool = (kind.low, kind.high, *kind.stops[-1:]) if rng.random() < ends else kind.stops
            texts[key] = ",".join(map(str, rng.choice(pool or (kind.low,), count)))
        elif isinstance(kind, Choice) and rng.random() < 0.4:
            texts[key] = str(rng.choice(list(kind.options)))
    if rng.random() < 0.6:
        texts = {k: text for k, text in texts.items() if k not in ("features", "spectrum")}
    texts |= {key: str(rng.choice(["on", "off"])) for key in ("logy", "fit")}
    return changed(view, view.defaults, texts | fixed, fresh=True)[0]
