"""Real random matrices, and students trained on them. Nothing here uses the exact theory."""

import numpy as np

from components.calculations.tables import Array


def example_count(alpha: float, n_inputs: int) -> int:
    return max(1, int(alpha * n_inputs + 0.5))


def draw_inputs(rng: np.random.Generator, examples: int, n_inputs: int) -> Array:
    """A row x/√N for each example, so that A is the product of its transpose with itself."""
    return rng.normal(0, n_inputs**-0.5, (examples, n_inputs))


def response_matrix(inputs: Array, decay: float) -> Array:
    """g = (λ + A)⁻¹."""
    return np.asarray(np.linalg.inv(inputs.T @ inputs + decay * np.eye(inputs.shape[1])))


def pair_traces(g_k: Array, g_l: Array, shared_inputs: Array) -> Array:
    """tr(g_k g_l)/N and tr(g_k A_kl g_l)/N."""
    through_shared = np.vdot(shared_inputs @ g_k, shared_inputs @ g_l)
    return np.array([np.vdot(g_k, g_l), through_shared]) / len(g_k)


def fitted(inputs: Array, labels: Array, decay: float) -> Array:
    """The weights of ridge regression."""
    penalized = inputs.T @ inputs + decay * np.eye(inputs.shape[1])
    return np.asarray(np.linalg.solve(penalized, inputs.T @ labels))


def log_response(rng: np.random.Generator, alpha: float, n_inputs: int, decay: float) -> float:
    """The logarithm of tr(g)/N, on a new data set."""
    inputs = draw_inputs(rng, example_count(alpha, n_inputs), n_inputs)
    return float(np.log(response_matrix(inputs, decay).trace() / n_inputs))
