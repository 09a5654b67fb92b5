"""/derivation: each step's markers against its curve, and the curves against the engine."""

import math

import numpy as np
import pytest
from pytest import approx

import theory
from components.framework.blocks import Equation, Link
from components.framework.links import from_link
from components.jobs.orders import job_orders
from components.views.catalog import VIEWS
from components.views.claims import trace_claims
from components.views.claims.verdicts import HOLDS, NOT_REPRODUCED
from components.views.derivation import calculation
from tests.support.channels import finish

VIEW = VIEWS["derivation"]
(JOB,) = VIEW.jobs
# A panel, its markers and their curve, and the share by which finite N may move them.
CHECKS = [
    ("shared", "measured-error", "shared-error", 0.03),
    ("directions", "measured", "direction-error", 0.04),
    ("eigenvalues", "measured", "marchenko-pastur", 0.05),
    ("crossing", "measured", "solution", 0.015),
    ("scatter", "measured", "response-variance", 0.1),
    ("responses", "measured-teacher", "response-product", 0.03),
    ("noises", "measured-noise", "noise-product", 0.03),
    ("terms", "measured-teacher", "teacher-term", 0.03),
    ("terms", "measured-noise", "noise-term", 0.03),
    ("terms", "measured-error", "shared-error", 0.03),
    ("terms", "measured-own", "own-error", 0.03),
    ("hold-out", "measured", "ensemble", 0.03),
]


def settings(query=""):
    found, messages = from_link(VIEW, query)
    assert not messages
    return found


def computed(query=""):
    return VIEW.compute(settings(query))


@pytest.fixture(scope="module", params=["trials=200", "alpha=0.5&lambda=0.3&sigma2=1&trials=200"])
def drawn(request):
    return computed(request.param), finish(JOB, settings(request.param))[0].result


@pytest.mark.slow
@pytest.mark.parametrize(("panel", "markers", "curve", "bias"), CHECKS)
def test_a_steps_markers_lie_on_its_curve(drawn, panel, markers, curve, bias):
    line, rings = drawn[0].named(panel, curve), drawn[1].named(panel, markers)
    expected = np.interp(rings.x, line.x, line.y)
    if panel == "scatter":
        expected = np.exp(np.interp(np.log(rings.x), np.log(line.x), np.log(line.y)))
    close = np.abs(rings.y - expected) <= bias * expected + 3.5 * rings.stderr
    if panel == "eigenvalues":  # the law bends within the bars at its ends
        close = close[(rings.x > line.x[0]) & (rings.x < line.x[-1])][1:-1]
    assert close.size and close.all()
    assert np.median(rings.stderr) < 0.12 * np.median(expected)


def test_the_measurements_do_not_depend_on_the_formula(monkeypatch):
    before = calculation.samples(settings().ensemble, 10, range(2), 0)
    monkeypatch.setattr(theory, "response", lambda *_: np.array([7.0]))
    monkeypatch.setattr(calculation, "pair_averages", None)
    for key, (_, y) in calculation.samples(settings().ensemble, 10, range(2), 0).items():
        np.testing.assert_array_equal(y, before[key][1])


def test_one_data_sets_histogram_settles_on_the_law():
    law = computed().named("eigenvalues", "marchenko-pastur")

    def gap(n):
        x, y = calculation.samples(settings().ensemble, n, range(1), 0)[
            "eigenvalues", "one-data-set"
        ]
        return np.abs(y[0] - np.interp(x, law.x, law.y)).mean()

    assert gap(200) < gap(10) / 5


@pytest.mark.parametrize(("alpha", "decay"), [(0.4, 0.05), (1.5, 0.15), (6, 2)])
def test_the_first_steps_integrate_to_the_engines_error(alpha, decay):
    result = computed(f"alpha={alpha}&lambda={decay}")
    law, each = (
        result.named("eigenvalues", "marchenko-pastur"),
        result.named("directions", "direction-error"),
    )
    error = np.trapezoid(law.y * np.interp(law.x, each.x, each.y), law.x) + max(0, 1 - alpha)
    alone = theory.Ensemble(alpha, 0.5, decay, 0, 0, size=1)
    assert error == approx(theory.generalization_error(alone), rel=0.005)


def test_the_assembled_terms_are_the_engines_error_matrix():
    # Students who each see 60% of a data set have 60% of their examples in common.
    matrix = theory.error_matrix(theory.Ensemble(1.5 / 0.6, 0.5, 0.15, 0.1, 0.4, size=2))
    result = computed("overlap=0.6")
    assert result.frames["shared"].value == approx(matrix[0, 1])
    assert result.named("terms", "own-error").y == approx(matrix[0, 0])
    assert f"{matrix[0, 1]:.3f}" in result.sentence


def test_at_full_overlap_the_sentence_compares_with_none():
    rho = 0.15 * max(np.roots([0.15, 0.15 + 1.5 - 1, -1]))  # Eq. 13 as a quadratic in G
    sentence = computed("overlap=1&alpha=1.5&lambda=0.15").sentence
    assert sentence.endswith(f"With none in common, it is {rho**2:.3g}.")


def test_the_last_step_reaches_the_papers_optimum_only_if_students_overfit():
    result = computed("alpha=1&sigma2=0.2&lambda=0.05")
    best, curve = result.named("hold-out", "optimum"), result.named("hold-out", "ensemble")
    assert (*best.x, *best.y) == approx((0.268693177121688, 0.358257569495584))
    assert result.named("hold-out", "best-possible").y == approx(best.y[0])
    endless = theory.Ensemble(1, 0.2, 0.05, 0, curve.x[:-1, None], size=math.inf)
    assert curve.y[:-1] == approx(theory.generalization_error(endless))
    assert "hold out nothing" in computed("sigma2=0.2&lambda=0.3").frames["hold-out"].reading


def test_the_overlap_moves_without_new_matrices():
    first, moved, larger = (job_orders(VIEW, settings(q)) for q in ("", "overlap=0.1", "N=60"))
    assert first == moved != larger


def test_matrices_that_are_too_large_are_refused_at_every_step():
    result = JOB.advance(settings("N=1000&alpha=100"), None).result
    assert not result.series and "lower N" in result.blocks["trials-7"][0].text


def test_every_view_that_cites_the_formula_links_here():
    citing = 0
    for view in (view for view in VIEWS.values() if view.main and view is not VIEW):
        for slot in view.compute(view.defaults).blocks.values():
            if any(isinstance(one, Equation) and "Eq. 16" in one.source for one in slot):
                citing += 1
                assert any(isinstance(one, Link) and one.address == "derivation" for one in slot)
    assert citing >= 9


def test_the_claims_hold_and_would_notice_a_misprint(monkeypatch):
    assert [claim.verdict for claim in trace_claims.trace_claims()] == [HOLDS] * 2
    right = trace_claims.pair_averages
    monkeypatch.setattr(trace_claims, "pair_averages", lambda _, G, shared: right(G, G, shared))
    assert [claim.verdict for claim in trace_claims.trace_claims()] == [NOT_REPRODUCED] * 2
