"""Each step's formula, and the same quantity measured on real matrices without that formula."""

import numpy as np

import theory
from components.calculations.random_matrices import (
    draw_inputs,
    example_count,
    fitted,
    log_response,
    pair_traces,
    response_matrix,
)
from components.calculations.tables import Array, Curves, Samples, along
from components.calculations.trace_averages import pair_averages

SIZES = (10, 20, 40, 80)


def task_of(e: theory.Ensemble) -> tuple[float, float, float, float]:
    """α, λ, σ² and T."""
    return e.alpha.item(), e.weight_decay.item(), e.noise.item(), e.temperature.item()


def spectrum_ends(alpha: float) -> tuple[float, float]:
    return (1 - alpha**0.5) ** 2, (1 + alpha**0.5) ** 2


def curves(e: theory.Ensemble, overlap: float, n_inputs: int) -> Curves:
    x = np.union1d(np.arange(51) / 50, overlap)

    # Copy as Python
    G = theory.response(e.alpha, e.weight_decay).reshape(())
    responses, noises = pair_averages(G, G, x * e.alpha)
    from_teacher, from_noise = e.weight_decay**2 * responses, e.noise * noises
    curves = {"shared-error": from_teacher + from_noise}

    total, whole = curves["shared-error"], np.ones(1)
    terms = {"teacher-term": from_teacher, "noise-term": from_noise, "shared-error": total}
    return {
        **along("shared", x, curves),
        **one_student(e, float(G), n_inputs),
        ("responses", "response-product"): (x, responses),
        ("noises", "noise-product"): (x, noises),
        **along("terms", x, terms),
        ("terms", "own-error"): (whole, total[-1] + e.temperature * G * whole),
        **large_ensemble(e),
    }


def one_student(e: theory.Ensemble, G: float, n_inputs: int) -> Curves:
    alpha, decay, noise, _ = task_of(e)
    low, high = spectrum_ends(alpha)
    a = np.geomspace(0.01, max(20, 1.2 * high), 60)
    # These crowd towards the ends, where the density is steep.
    inside = low + (high - low) * np.sin(np.linspace(0.005, np.pi / 2, 80)) ** 2
    density = np.sqrt(np.maximum((high - inside) * (inside - low), 0)) / (2 * np.pi * inside)
    guess = np.geomspace(min(0.1, G / 2), max(10, 2 * G), 40)
    sizes = np.array([min(4, n_inputs), max(500, n_inputs)])
    gamma = alpha * (G / (1 + G)) ** 2
    variance = 2 / alpha * (gamma / (1 - gamma) ** 2 / (G * sizes)) ** 2
    return {
        ("directions", "direction-error"): (a, (decay**2 + noise * a) / (decay + a) ** 2),
        ("eigenvalues", "marchenko-pastur"): (inside, density),
        **along("crossing", guess, {"left-side": guess}),
        **along("crossing", guess, {"right-side": 1 / (decay + alpha / (1 + guess))}),
        ("crossing", "solution"): (np.array([G]), np.array([G])),
        ("scatter", "response-variance"): (sizes, variance),
    }


def large_ensemble(e: theory.Ensemble) -> Curves:
    alpha, decay, noise, _ = task_of(e)
    best = theory.optimal_test_fraction(alpha, noise, decay).reshape(1)
    c = np.union1d(np.linspace(0, 1, 51), best)
    G = theory.response((1 - c) * alpha, decay)
    responses, noises = pair_averages(G, G, (1 - c) ** 2 * alpha)
    error = decay**2 * responses + noise * noises
    least = noise * float(theory.response(alpha, noise)) if noise else max(0, 1 - alpha)
    return {
        ("hold-out", "best-possible"): (np.array([0, 1]), np.full(2, least)),
        ("hold-out", "ensemble"): (c, error),
        ("hold-out", "optimum"): (best, error[np.searchsorted(c, best)]),
    }


def samples(ensemble: theory.Ensemble, n_inputs: int, trials: range, seed: int) -> Samples:
    runs = [one_trial(ensemble, n_inputs, np.random.default_rng((seed, t))) for t in trials]
    found: Samples = {
        key: (x, np.array([run[key][1] for run in runs])) for key, (x, _) in runs[0].items()
    }
    # The bars are the first trial alone, since a mean of many would hide what N does.
    alpha = ensemble.alpha.item()
    inputs = draw_inputs(np.random.default_rng((seed, 0)), example_count(alpha, n_inputs), n_inputs)
    x, density = histogram(np.linalg.eigh(inputs.T @ inputs)[0], len(inputs), alpha)
    return {("eigenvalues", "one-data-set"): (x, np.tile(density, (len(trials), 1))), **found}


def histogram(eigenvalues: Array, examples: int, alpha: float) -> tuple[Array, Array]:
    """The bars' centres and heights. With fewer examples than inputs, the zeros are left out."""
    low, high = spectrum_ends(alpha)
    edges = low + (high - low) / 16 * np.arange(-2, 19)
    edges = edges[edges >= 0]
    counts = np.histogram(eigenvalues[-examples:], edges)[0]
    return (edges[1:] + edges[:-1]) / 2, counts / (eigenvalues.size * np.diff(edges))


def one_trial(e: theory.Ensemble, n: int, rng: np.random.Generator) -> Curves:
    alpha, decay, noise, temperature = task_of(e)
    p = example_count(alpha, n)
    inputs = draw_inputs(rng, 2 * p, n)  # student k has the first half
    teacher = rng.choice([-1.0, 1.0], n)
    # Weights are linear in the labels, so the teacher's part and the noise's are trained apart.
    parts = np.column_stack([inputs @ teacher, noise**0.5 * rng.standard_normal(2 * p)])
    target = np.column_stack([teacher, np.zeros(n)])
    g_k, v_k = response_matrix(inputs[:p], decay), target - fitted(inputs[:p], parts[:p], decay)

    shared = np.unique(np.rint(np.linspace(0, p, 6)).astype(int))
    traces, terms = np.empty((2, shared.size)), np.empty((3, shared.size))
    for column, count in enumerate(shared):
        seen = slice(p - count, 2 * p - count)
        g_l = response_matrix(inputs[seen], decay)
        v_l = target - g_l @ (inputs[seen].T @ parts[seen])
        traces[:, column] = pair_traces(g_k, g_l, inputs[p - count : p])
        terms[:, column] = *(v_k * v_l).mean(axis=0), v_k.sum(axis=1) @ v_l.sum(axis=1) / n

    eigenvalues, directions = np.linalg.eigh(inputs[:p].T @ inputs[:p])
    missed = directions.T @ v_k.sum(axis=1)
    kicks = rng.standard_normal(n) * np.sqrt(temperature / (decay + eigenvalues))
    sizes = np.union1d(SIZES, n)
    pairs = np.array([[log_response(rng, alpha, size, decay) for size in sizes] for _ in range(2)])
    overlaps, solution = shared / p, theory.response([alpha], decay)  # only where to draw them
    return {
        ("shared", "measured-error"): (overlaps, terms[2]),
        ("directions", "measured"): by_eigenvalue(eigenvalues, missed**2, alpha),
        ("eigenvalues", "measured"): histogram(eigenvalues, p, alpha),
        ("crossing", "measured"): (solution, np.array([g_k.trace() / n])),
        ("scatter", "measured"): (sizes, pairs.var(axis=0, ddof=1)),
        ("responses", "measured-teacher"): (overlaps, traces[0]),
        ("noises", "measured-noise"): (overlaps, traces[1]),
        ("terms", "measured-teacher"): (overlaps, terms[0]),
        ("terms", "measured-noise"): (overlaps, terms[1]),
        ("terms", "measured-error"): (overlaps, terms[2]),
        ("terms", "measured-own"): (np.ones(1), np.array([np.mean((missed + kicks) ** 2)])),
        ("hold-out", "measured"): holding_out(rng, inputs[:p], parts[:p].sum(1), teacher, decay),
    }


def by_eigenvalue(eigenvalues: Array, errors: Array, alpha: float) -> tuple[Array, Array]:
    """The mean error in narrow ranges of eigenvalues, or NaN where a range holds none."""
    low, high = spectrum_ends(alpha)
    edges = np.geomspace(max(low, high / 200), high, 11)
    counts = np.histogram(eigenvalues, edges)[0]
    sums = np.histogram(eigenvalues, edges, weights=errors)[0]
    return np.sqrt(edges[1:] * edges[:-1]), sums / np.where(counts, counts, np.nan)


def holding_out(
    rng: np.random.Generator, inputs: Array, labels: Array, teacher: Array, decay: float
) -> tuple[Array, Array]:
    """The error that two students share, which is that of infinitely many, against c."""
    p = len(labels)
    orders = rng.permutation(p), rng.permutation(p)
    kept = np.unique(np.ceil(p * np.array([10, 8, 6, 4, 2]) / 10).astype(int))[::-1]
    errors = []
    for count in kept:
        v_k, v_l = (teacher - fitted(inputs[o[:count]], labels[o[:count]], decay) for o in orders)
        errors.append(np.mean(v_k * v_l))
    return 1 - kept / p, np.array(errors)
