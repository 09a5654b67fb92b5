"""The averages over inputs in Krogh and Sollich's appendices, for infinitely many inputs."""

from components.calculations.tables import Array


def pair_averages(G_k: Array, G_l: Array, shared: Array) -> tuple[Array, Array]:
    """tr(g_k g_l)/N and tr(g_k A_kl g_l)/N, where α_kl is `shared` (Eqs. A8 and A9)."""
    gamma = shared * G_k * G_l / ((1 + G_k) * (1 + G_l))
    return G_k * G_l / (1 - gamma), gamma / (1 - gamma)
