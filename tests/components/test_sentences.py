"""What the theory views say of a shape holds of the plotted series, wherever the sliders are.

Each claim is read back from the words, and checked without the code that wrote it.
"""

import re
from collections import Counter
from math import inf

import numpy as np
import pytest
from pytest import approx
from scipy.signal import find_peaks

import theory
from components.framework.links import changed, from_link
from components.framework.parameters import Choice, Number, PerStudent
from components.views.catalog import VIEWS

NUMBER = r"(∞|\d[\d,]*(?:\.\d+)?(?:e[−-]?\+?\d+)?)"
LEVEL = 2e-3  # a smaller relative difference cannot be seen
CLAIMS = {}  # by view: patterns in which # is a number, and their checks


def claim(names, pattern):
    def register(check):
        for name in names.split():
            CLAIMS.setdefault(name, {})[pattern] = check
        return check

    return register


def value(text):
    return float(text.replace(",", "").replace("−", "-").replace("∞", "inf"))


def shown(exact):
    """Equal to any rounding of `exact` to three digits."""
    return approx(exact, rel=5.1e-3, abs=1e-12)


def xy(result, panel, name):
    one = result.named(panel, name)
    return np.asarray(one.x, float), np.asarray(one.y, float)


def at(curve, x):
    return curve[1][np.abs(curve[0] - x).argmin()]


def peaks(y, least=LEVEL):
    y = np.minimum(y, 1e200)
    places, about = find_peaks(y, prominence=1e-11)
    return places[about["prominences"] > least * (y[places] - about["prominences"])]


def never_rises(y):
    return not np.triu(y[None, :] > y[:, None] * (1 + LEVEL) + 1e-11).any()


def assert_compares(word, own, rival):
    assert {"better": own < rival, "worse": own > rival, "level": own == approx(rival, 0.011)}[word]


@claim("width", "no peak")
def _(s, r):
    assert not peaks(xy(r, "error", "members")[1]).size
    # Nor is there one between the plotted points.
    dense = s.ensemble.replace(size=1, width=np.geomspace(0.1, 30, 400)[:, None])
    assert not peaks(theory.generalization_error(dense)).size


@claim("width", "a wider one is never worse")
def _(s, r):
    x, y = xy(r, "error", "members")
    assert never_rises(y[(x >= r.frames["error"].x.low) & (x <= r.frames["error"].x.high)])


@claim("width", "past width #(?: .off the plot.)? it gets worse")
def _(s, r, width):
    x, y = xy(r, "error", "members")
    after = y[(x > 1.05 * width) & (x <= r.frames["error"].x.high)]
    assert never_rises(after[::-1]) and after[-1] > y[np.isclose(x, width, 0.05, 0)].min()


@claim("width", r"peaks near width #( \(off the plot\))?")
def _(s, r, width, off):
    (x, y), axis = xy(r, "error", "members"), r.frames["error"].x
    near = [found for found in x[peaks(y, 5e-4)] if found == approx(width, rel=0.05)]
    assert near and bool(off) != (axis.low <= near[0] <= axis.high)
    assert np.isfinite(y).all()


@claim("width", r"diverges at width #( \(off the plot\))?")
def _(s, r, width, off):
    (x, y), axis = xy(r, "error", "members"), r.frames["error"].x
    assert x[np.isinf(y)].size and x[np.isinf(y)] == approx(width, rel=0.05)
    assert bool(off) != (axis.low <= x[y.argmax()] <= axis.high)


@claim("width", "averaging removes the (?:peak|divergence)")
def _(s, r):
    assert not peaks(xy(r, "error", "ensemble")[1]).size


@claim("width", "average the (?:peak|divergence) away")
def _(s, r):
    assert not peaks(xy(r, "error", "endless")[1]).size


@claim("width", "averaging lowers the peak from #(?: .it diverges.)? to #")
def _(s, r, *heights):
    for height, name in zip(heights, ("members", "ensemble"), strict=True):
        y = xy(r, "error", name)[1]
        assert any(height == shown(top) for top in y[peaks(y, 5e-4)])


@claim("width", "their average diverges too")
def _(s, r):
    both = np.isinf(xy(r, "error", "members")[1]) & np.isinf(xy(r, "error", "ensemble")[1])
    assert both.any()


@claim("width", "Without a ridge penalty, one network diverges(?: from width #)?")
def _(s, r, start):
    x, y = xy(r, "error", "members")
    assert s.weight_decay == 0
    assert np.isinf(y[x >= (1.05 * start if start else r.frames["error"].x.low)]).all()
    assert not start or np.isfinite(y[x < 0.95 * start]).all()


@claim("width", r"(your λ|λ tuned): # networks?[^(]*\(#\)")
def _(s, r, which, size, error):
    curve = xy(r, "budget", "split" if which == "your λ" else "tuned-split")
    assert error < inf and error == shown(curve[1].min()) and error == shown(at(curve, size))


@claim("learning-curves", "never hurts it: it has no peak")
def _(s, r):
    assert never_rises(xy(r, "error", "ensemble")[1])


@claim("learning-curves", "climbs from # to #(?: .it diverges.)? at α = #")
def _(s, r, foot, top, alpha):
    x, y = xy(r, "error", "ensemble")
    there = np.isclose(x, alpha, 5.1e-3, 0)
    assert foot < top and any(top == shown(height) for height in y[there])
    assert foot == shown(y[x < x[there][-1]].min())


@claim("learning-curves", "diverges for every α up to #")
def _(s, r, alpha):
    x, y = xy(r, "error", "ensemble")
    assert np.isinf(y[x < 0.99 * alpha]).all() and np.isfinite(y[x > 1.01 * alpha]).all()


@claim("learning-curves", "you need # students?")
def _(s, r, needed):
    fewer, enough, endless = (
        theory.generalization_error(s.ensemble.replace(size=k))
        for k in (max(needed - 1, 1), needed, inf)
    )
    assert enough <= 1.01 * endless * (1 + 1e-9) + 1e-20
    assert needed == 1 or fewer > 1.01 * endless * (1 - 1e-9) > 1e-20


@claim("learning-curves", "all from K = # on are within 1%")
def _(s, r, size):
    x, y = xy(r, "size", "ensemble")
    assert y[x >= size] == approx(xy(r, "size", "endless")[1][0], rel=0.01)


@claim("learning-curves", "No finite number of students comes|Even 1,000 students do not come")
def _(s, r):
    assert xy(r, "size", "ensemble")[1][-1] > 1.01 * xy(r, "size", "endless")[1][0]


@claim("large-ensemble", "(lowers|raises) the error from #(?: .it diverges.)? to #")
def _(s, r, verb, before, after):
    curve = xy(r, "error", "ensemble")
    assert (before, after) == (shown(curve[1][0]), shown(at(curve, s.test_fraction)))
    assert (after < before) == (verb == "lowers")


@claim("large-ensemble", "#, (?:nearly )?the least that any")
def _(s, r, error):
    assert error == shown(xy(r, "error", "best-possible")[1][0])
    assert xy(r, "error", "ensemble")[1].min() >= 0.994 * error


@claim("large-ensemble", "No other (?:hold-out|c) does noticeably better")
def _(s, r):
    x, y = curve = xy(r, "error", "ensemble")
    assert y[x < 1].min() >= 0.985 * at(curve, s.test_fraction) - 1e-12


@claim("large-ensemble", "With (?:ordinary bagging|bagging on #% fewer draws) it would be #")
@claim("large-ensemble", "Holding out (?:nothing|#%) would give #")
def _(s, r, share, error):
    x, y = curve = xy(r, "error", "ensemble")
    assert error <= 1.006 * y[x < 1].min() and error < 1.006 * at(curve, s.test_fraction)
    c = (share or 0) / 100 + np.linspace(-5e-4, 5e-4, 101)[:, None]  # as rounded
    there = theory.generalization_error(s.ensemble.replace(test_fraction=c.clip(0, 1)))
    assert 0.994 * there.min() <= error <= 1.006 * there.max()


@claim("large-ensemble learning-noise", "diverges at every hold-out|drives the students to inf")
def _(s, r):
    assert np.isinf(xy(r, "error", "ensemble")[1]).all() and s.temperature > s.weight_decay == 0


@claim("learning-noise", "The best is (?:ordinary bagging|bagging on #% fewer draws)")
@claim("learning-noise", "The best hold-out is #%|best to hold out nothing")
def _(s, r, share):
    x, y = xy(r, "error", "ensemble")
    c = (share or 0) / 100 + np.linspace(-5e-4, 5e-4, 101)[:, None]
    there = theory.generalization_error(s.ensemble.replace(test_fraction=c.clip(0, 1))).min()
    assert there <= (1 + LEVEL) * y[x < 1].min() + 1e-12
    assert not share or there < y[0]


@claim("learning-noise", "(better|worse|level) (?:than|with) the best single student")
def _(s, r, word):
    curve, single = xy(r, "error", "ensemble"), xy(r, "error", "best-single")[1][0]
    assert_compares(word, at(curve, s.test_fraction), single)
    filled, open_ = xy(r, "error", "crossings"), xy(r, "error", "unreached")
    for c in filled[0][filled[1] == single] if 0 < single < 0.3 else ():
        near = np.array([[c], [c + 1e-7]])
        errors = theory.generalization_error(s.ensemble.replace(test_fraction=near))
        assert errors.min() <= 1.001 * single and errors.max() >= 0.999 * single
    if single in open_[1] and 0 < single < 0.3:
        assert curve[1].min() > single


@claim("weights two-groups", "(better|worse|level) (?:than|with) (the best single|a wide range)")
def _(s, r, word, rival):
    names = "optimal", "wide" if "wide" in rival else "best-single"
    assert_compares(word, *(at(xy(r, "error", name), s.noise) for name in names))


@claim("weights", "Uniform weights give #")
def _(s, r, error):
    assert error == shown(at(xy(r, "error", "uniform"), s.noise))
    optimal = xy(r, "error", "optimal")[1]
    for rival in (one for one in r.series if one.name in ("uniform", "best-member")):
        assert (optimal <= rival.y * (1 + 1e-6) + 1e-12).all()


@claim("builder", "(better|worse|level) (?:than|with) its best student")
def _(s, r, word):
    assert_compares(word, xy(r, "errors", s.weights)[1][0], xy(r, "errors", "errors")[1].min())


@claim("weights two-groups builder", "weights use # students? in effect")
def _(s, r, size):
    assert size == shown(1 / np.sum(xy(r, "weights", "weights")[1] ** 2))


@claim("landscape", ", (?:#% above )?the best possible")
def _(s, r, excess):
    now = theory.generalization_error(s.ensemble)
    lone = s.ensemble.replace(
        size=1, test_fraction=0, temperature=0, feature_fraction=1, sampling="random"
    )
    best = theory.generalization_error(theory.tune(lone, "weight_decay"))
    assert (excess or 0) == approx(100 * (now / best - 1), rel=5.1e-3, abs=0.051)
    assert r.named("map", "landscape").z.min() >= best * (1 - 1e-6)


@claim("landscape", "gives #(?: .it diverges.)?(, where the best possible is 0)?")
def _(s, r, error, perfect):
    assert error == shown(theory.generalization_error(s.ensemble))
    assert not perfect or (s.noise == 0 and s.alpha >= 1)


@claim("landscape", "like one student with ridge penalty # on all the data(, without learning)?")
def _(s, r, decay, calm):
    decays = decay * np.array([[0.995], [1], [1.005]])
    alone = theory.Ensemble(s.alpha, s.noise, decays, 0 if calm else s.temperature, size=1)
    errors = theory.generalization_error(alone)
    endless = theory.generalization_error(s.ensemble.replace(size=inf))
    assert 0.9999 * errors.min() - 1e-12 <= endless <= 1.0001 * errors.max() + 1e-12


def plotted(s, r):
    one = r.named("plot", s.show)
    values = np.asarray(one.y if one.z is None else one.z)
    return 100 * values.round(5) if s.show in ("mistakes", "vote", "coverage") else values


@claim("explore", "it is lowest, #(?:%| .it diverges.)?, at [^=]+= #")
def _(s, r, least, x):
    values, across = plotted(s, r), r.named("plot", s.show).x
    there = values[..., np.isclose(across, x, 5.1e-3, 0)]
    assert least == shown(values.min()) and least == shown(there.min())


@claim("explore", "and highest, #")
def _(s, r, most):
    assert most == shown(plotted(s, r).max())
    if most < inf and s.show == "members" and s.tune == s.budget == "none":
        assert not crosses_a_pole(s, r)


@claim("explore", "Between its points it diverges")
def _(s, r):
    assert s.budget != "none" or crosses_a_pole(s, r)


def crosses_a_pole(s, r):
    """At λ = 0, a noisy student has fewer examples than weights here and more of them there."""
    one = r.named("plot", s.show)
    grid = dict(zip(s.axes, np.meshgrid(one.x, one.y) if s.is_map else [one.x], strict=False))
    v = s.by_key | grid
    examples = v["alpha"] * (1 - np.exp(v["c"] - 1) if s.sampling == "bootstrap" else 1 - v["c"])
    weights = np.minimum(v["width"], v["features"] if s.activation == "linear" else inf)
    noisy = (v["sigma2"] > 0) | (s.teacher != "linear") | (s.activation != "linear")
    noisy = noisy | (weights < 1)
    surplus = np.where(noisy & (v["lambda"] == 0), examples - weights, np.nan)
    return (surplus < 0).any() and (surplus > 0).any()


@claim("explore", "It is #(?:%| .it diverges.)? over all of")
def _(s, r, level):
    assert plotted(s, r) == approx(level, rel=0.011, abs=1e-12)


@claim("explore", "comes closest to 95% at .*, with #%")
def _(s, r, closest):
    values = plotted(s, r).ravel()
    assert closest == shown(values[np.abs(values - 95).argmin()])
    assert values.max() < 95.1 or values.min() > 94.9


@claim("explore", "crosses 95% (?:along the line|near [^=]+= #)")
def _(s, r, x):
    values, across = plotted(s, r), r.named("plot", s.show).x
    if not s.is_map:
        nearest = np.flatnonzero(np.abs(across - x) <= np.abs(across - x).min() + 5e-3 * x)
        values = values[max(nearest[0] - 1, 0) : nearest[-1] + 2]
    assert values.min() <= 95 <= values.max()


@claim("explore", "band is #%, so the band is too (narrow|wide)")
def _(s, r, coverage, fault):
    assert coverage < 95 if fault == "narrow" else coverage > 95


@claim("explore", "No split into smaller students on the curve beats")
def _(s, r):
    assert plotted(s, r).min() >= 0.99 * plotted(s, r)[0]


@claim("explore", "The best split on the curve, into #, beats one large student")
def _(s, r, size):
    curve = xy(r, "plot", "error")
    assert at(curve, size) == curve[1].min() < curve[1][0]


@claim("explore", "(only ties with|never beats) the best single student")
def _(s, r, verb):
    assert plotted(s, r).min() > 0.999 and ("never" in verb or plotted(s, r).max() < 1.001)


@claim(
    "explore", r"below 1\) on (?:all|about #%) of the (?:bold )?(curve|map), and by most, with #"
)
def _(s, r, share, kind, least):
    one, axis = r.named("plot", "gain"), r.frames["plot"].x
    assert least < 1 and least == shown(plotted(s, r).min())
    if kind == "curve":  # measured with a ruler
        pixels = (np.geomspace if axis.log else np.linspace)(axis.low, axis.high, 1000)
        nearest = np.abs(np.subtract.outer(pixels, one.x)).argmin(axis=1)
        assert (share or 100) == approx(100 * np.mean(one.y[nearest] < 0.9999), abs=3)


def assert_true(name, s):
    """Checks every claim that the view makes, and gives their patterns."""
    result = VIEWS[name].compute(s)
    words = " ".join([result.sentence, *(frame.reading for frame in result.frames.values())])
    made = []
    for pattern, check in CLAIMS[name].items():
        for found in re.finditer(pattern.replace("#", NUMBER), words):
            said = [value(g) if g and re.fullmatch(NUMBER, g) else g for g in found.groups()]
            try:
                check(s, result, *said)
            except AssertionError as error:
                moved = {k: v for k, v in s.by_key.items() if v != VIEWS[name].defaults.by_key[k]}
                raise AssertionError(f"“{found[0]}” is untrue at {moved}: {words}") from error
            made.append(pattern)
    assert made, words
    return made


def wander(view, rng):
    """A preset with some controls moved. λ = 0 and K = 1 or ∞ come often: shapes change there."""
    texts = {}
    for key, p in view.own.items():
        count, p = (3, p.each) if isinstance(p, PerStudent) else (1, p)
        often = key in ("lambda", "K", "alpha", "x", "show")
        rarely = key in ("features", "spectrum", "N", "teacher", "x_scale", "y_scale")
        if rng.random() > (0.6 if often else 0.1 if rarely else 0.3):
            continue
        if isinstance(p, Choice):
            texts[key] = str(rng.choice(list(p.options)))
        elif isinstance(p, Number) and p.stops:
            ends = p.stops[:1] if key == "lambda" else (p.stops[0], p.stops[-1])
            pool = ends if rng.random() < 0.4 else p.stops
            texts[key] = ",".join(map(str, rng.choice(pool, count)))
    start = view.defaults.updated(view.preset(str(rng.choice(["", *view.presets]))))
    return changed(view, start, texts)[0]


DRAWS = {"width": 100, "explore": 150, "learning-curves": 150, "large-ensemble": 150}
# The cases that a random walk seldom meets.
RARE = {
    "large-ensemble": ["lambda=0&alpha=10", "lambda=0.25&sigma2=100&alpha=100&K=1"],
    "learning-noise": ["K=inf&T=0", "K=inf&lambda=0&alpha=2&sigma2=0"],
    "width": [
        "T=0.025",
        "alpha=0.1",
        "alpha=0.03",
        "lambda=0&alpha=1&activation=linear",
        "lambda=0&K=inf",
    ],
    "explore": [
        "x=width&activation=relu&lambda=0&show=members",
        "x=width&y=alpha&x_min=0.11&activation=relu&lambda=0&show=members",
        "x=K&budget=features&tune=lambda",
        "x=K&show=gain&T=0.1&lambda=0.2",
        "x=alpha&show=gain&tune=both",
        "x=c&c=0.3&show=coverage",
        "x=T&T=0.5&lambda=0.2&show=coverage",
    ],
}


@pytest.mark.slow
@pytest.mark.parametrize("name", CLAIMS)
def test_every_claim_holds_of_the_plot(name):
    view, rng, made = VIEWS[name], np.random.default_rng(0), Counter()
    for query in RARE.get(name, ()):
        made.update(assert_true(name, from_link(view, query)[0]))
    for _ in range(DRAWS.get(name, 40)):
        made.update(assert_true(name, wander(view, rng)))
    assert made.keys() == CLAIMS[name].keys(), "a claim was never made, or its words have changed"


def computed(link):
    name, _, query = link.partition("?")
    settings, messages = from_link(VIEWS[name], query)
    assert not messages
    return VIEWS[name].compute(settings)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("width?T=0.025", "peaks near width 2"),
        ("width?lambda=0", "diverges at width 2, where their average diverges too."),
        ("width?alpha=0.1", "peaks near width 0.1;"),
        ("width?alpha=50", "peaks near width 50 (off the plot)"),
        ("explore?x=width&activation=relu&lambda=0", "highest, ∞ (it diverges), at ψ = 1."),
        ("explore?x=c&alpha=3&lambda=0&sampling=bootstrap", "∞ (it diverges), at c = 0.595."),
        (
            "explore?x=K&x_max=900&budget=width&total=77.7&alpha=0.1&lambda=0&show=members",
            "), at K = 777.",
        ),
        ("explore?x=c&y=lambda&y_min=0&alpha=3", "diverges, as at c = 0.667, λ = 0."),
    ],
)
def test_a_peak_is_found_wherever_it_lies(link, words):
    assert words in computed(link).sentence


@pytest.mark.parametrize(
    ("query", "poles"),
    [  # where a student without a penalty has one distinct example for each weight
        ("sweep=alpha&lambda=0,0.1,0&c=0.3,0.5,0.1", [1 / 0.9, 1 / 0.7]),
        ("sweep=alpha&lambda=0,0&c=0&sampling=bootstrap", [1 / (1 - np.exp(-1))]),
        ("sweep=c&student=2&lambda=0.1,0&alpha=3", [2 / 3]),
        ("sweep=c&student=1&lambda=0.1,0&alpha=3", []),
        ("sweep=features&lambda=0,0.1&c=0.33", [0.67]),
        ("sweep=width&lambda=0,0.1&width=2&activation=relu", [0.8]),
    ],
)
def test_the_builders_sweep_shows_each_divergence(query, poles):
    result = computed(f"builder?T=0&{query}")
    x, y = xy(result, "sweep", "uniform")
    assert x[np.isinf(y)] == approx(poles)


def test_a_diverging_average_of_networks_leaves_the_plot():
    result = computed("width?lambda=0")
    y = xy(result, "error", "ensemble")[1]
    assert y[y.argmax() + np.array([-1, 1])].min() > result.frames["error"].y.high


def test_a_curve_that_touches_the_best_single_student_has_a_filled_star():
    result = computed("learning-noise?K=inf&T=0")
    c, error = xy(result, "error", "crossings")
    assert c[error == error.min()] == approx([0.268693], abs=1e-4)
    assert not xy(result, "error", "unreached")[0].size


def test_the_paragraphs_about_presets():
    exact, noisy = computed("two-groups?T=0"), computed("two-groups")
    assert xy(exact, "group", "group-weight")[1][0] == approx(1)
    assert xy(noisy, "group", "group-weight")[1].max() < 0.9
    for result in (exact, noisy):
        assert xy(result, "error", "wide")[1][-1] < 0.85 * xy(result, "error", "optimal")[1][-1]
    best = xy(computed("learning-noise"), "error", "minima")[0]
    assert best[0] > 0.2 and never_rises(best) and best[-1] == 0
