"""The forward and backward passes of a batch of networks on fixed points.

The `inputs` have shape (3, points), or (networks, 3, points) if each network has its own.

Every logistic unit is computed as σ(z) = ½ + ½·tanh(z/2), which cannot overflow. A pass allocates
nothing, and no sum runs across networks, so a network's digits do not depend on its batch. Ufuncs
are imported by name: at these sizes, looking them up in `np` shows.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import numpy as np
from numpy import add, matmul, multiply, subtract, tanh, vecdot
from numpy.typing import NDArray

from theory.networks.activation import LACKS_AVX_512, SLOPE, tanh_by_exp, tanh_by_squaring
from theory.networks.buffers import Floats, constant, zeros
from theory.types import Array

Scalar = TypeVar("Scalar", bound=np.generic)


def with_bias(points: Array) -> Floats:
    """The rows x₁, x₂ and 1."""
    inputs = zeros(3, len(points))
    inputs[:2], inputs[2] = points.T, 1
    return inputs


class SingleUnits:
    """Networks without hidden units. Their parameters have shape (networks, 3)."""

    def __init__(self, rows: Floats, inputs: Floats) -> None:
        self.parameters = self.arrange(rows)
        self._half_inputs = inputs / 2
        self._output = zeros(len(rows), 1, inputs.shape[-1])

    def arrange(self, rows: Floats) -> Floats:
        """A copy of a State's rows, laid out like `parameters`."""
        return rows.copy()

    def rows(self, arranged: Floats) -> Floats:
        """The inverse of `arrange`."""
        return arranged

    def forward(self) -> Floats:
        """2·output − 1, of shape (networks, points). The next call overwrites it."""
        matmul(self.parameters[:, None], self._half_inputs, self._output)
        return tanh(self._output, self._output)[:, 0]

    def backward_pass(self, deltas: Floats, scale: float, gradient: Floats) -> Callable[[], None]:
        """A function that fills `gradient`, where `scale`·`deltas` is δ·(x₁, x₂, 1)."""
        by_input, factor = gradient.T, constant(scale)

        def backward() -> None:
            add.reduce(deltas, axis=2, out=by_input)
            multiply(gradient, factor, gradient)

        return backward


class HiddenLayers:
    """Networks with one hidden layer, and an extra unit that is always on to carry the output bias.

    Their parameters are flat: the output weights v as (networks, hidden + 1), then the hidden
    units' weights w as (hidden, networks, 3). Ordering by unit makes the first layer of the whole
    batch one 2-D product, and puts the extra units in a block that no pass has to touch.
    """

    def __init__(self, rows: Floats, inputs: Floats, *, training: bool) -> None:
        networks, hidden, points = len(rows), rows.shape[1] // 4, inputs.shape[-1]
        self._networks = networks
        self._split = networks * (hidden + 1)
        self.parameters = self.arrange(rows)
        units = zeros(hidden + 1, networks, points)
        units[-1] = 1
        self._hidden, self._by_network = units[:-1].reshape(-1, points), units.swapaxes(0, 1)
        self._output = zeros(networks, points)
        self._output_rows = self._output[:, None]
        self._squares = training and LACKS_AVX_512
        self._activate: Callable[[], object] = partial(tanh, self._hidden, self._hidden)
        for_w = 1 / 2
        if self._squares:
            self._activate, for_w = tanh_by_squaring(self._hidden), SLOPE / 2
        elif LACKS_AVX_512:
            self._activate, for_w = partial(tanh_by_exp, self._hidden), -1

        # With t = tanh(w·x/2) the output is ½ + ½·tanh(¼·Σv·t + ¼·Σv + ½·bias). The extra unit's
        # weight takes the last two terms.
        self._scales, self._scaled = self._per_layer(for_w, 1 / 4), zeros(rows.size)
        half_w, quarter_v = self._layers(self._scaled)
        self._first_layer, self._second_layer = half_w.reshape(-1, 3), quarter_v[:, None]
        self._first_product = self._first_layer, inputs, self._hidden
        if inputs.ndim == 3:
            self._first_product = half_w.swapaxes(0, 1), inputs, self._by_network[:, :-1]
        self._biases, self._offset = self._first_layer[:, 2], constant(1)
        self._v, self._extra_weight = self._layers(self.parameters)[1], quarter_v[:, -1]
        self._shares_of_extra = constant([1 / 4] * hidden + [1 / 2])

    def arrange(self, rows: Floats) -> Floats:
        """A copy of a State's rows, laid out like `parameters`."""
        arranged = zeros(rows.size)
        w, v = self._layers(arranged)
        w[:] = rows[:, : 3 * len(w)].reshape(len(rows), -1, 3).swapaxes(0, 1)
        v[:] = rows[:, 3 * len(w) :]
        return arranged

    def rows(self, arranged: Floats) -> Floats:
        """The inverse of `arrange`."""
        w, v = self._layers(arranged)
        return np.hstack([w.swapaxes(0, 1).reshape(len(v), -1), v])

    def forward(self) -> Floats:
        """2·output − 1, of shape (networks, points). The next call overwrites it."""
        multiply(self.parameters, self._scales, self._scaled)
        vecdot(self._v, self._shares_of_extra, self._extra_weight)
        if self._squares:
            add(self._biases, self._offset, self._biases)
        matmul(*self._first_product)
        self._activate()
        matmul(self._second_layer, self._by_network, self._output_rows)
        return tanh(self._output, self._output)

    def backward_pass(self, deltas: Floats, scale: float, gradient: Floats) -> Callable[[], None]:
        """A function that fills `gradient`, where `scale`·`deltas` is δ·(x₁, x₂, 1).

        It uses up the last forward pass. Summed over points, ∂/∂v = ½·(Σδ + Σt·δ) and
        ∂/∂w = ¼v·(Σδx − Σt²·δx), so δ is never spread over the hidden layer. The sums without t
        come free, as the extra unit's.
        """
        hidden, by_network, parameters = self._hidden, self._by_network, self.parameters
        delta, deltas_by_network = deltas[2, :, :, None], deltas.transpose(1, 2, 0)
        sums = zeros(gradient.size + 3 * self._networks)
        w_sums, v_sums = self._layers(sums)
        w_out, v_out = w_sums.swapaxes(0, 1), v_sums[:, :, None]
        w_product = by_network, deltas_by_network, w_out
        if LACKS_AVX_512:  # there BLAS does three products with a vector in half the time
            w_product = by_network[:, None], deltas.swapaxes(0, 1)[..., None], w_out.mT[..., None]
        w_sums = w_sums[:-1]
        w_gradient, v_gradient = self._layers(gradient)
        v_beside_w, scales = zeros(*w_gradient.shape), self._per_layer(scale / 4, scale / 2)

        # Gathering by index is quicker than broadcasting along such short axes.
        w_index, v_index = self._layers(np.arange(sums.size))
        index_of_v = v_index.T[:-1, :, None].repeat(3, axis=2)
        index_of_extra = np.empty(gradient.size, dtype=np.intp)
        extra_of_w, extra_of_v = self._layers(index_of_extra)
        extra_of_w[:], extra_of_v[:] = w_index[-1], v_index[:, -1:]

        def backward() -> None:
            matmul(by_network, delta, v_out)
            multiply(hidden, hidden, hidden)  # np.square is slower
            matmul(*w_product)
            sums.take(index_of_extra, None, gradient, "wrap")
            add(v_gradient, v_sums, v_gradient)
            subtract(w_gradient, w_sums, w_gradient)
            parameters.take(index_of_v, None, v_beside_w, "wrap")
            multiply(w_gradient, v_beside_w, w_gradient)
            multiply(gradient, scales, gradient)

        return backward

    def _layers(self, flat: NDArray[Scalar]) -> tuple[NDArray[Scalar], NDArray[Scalar]]:
        """Views of w and v."""
        v, w = flat[: self._split], flat[self._split :]
        return w.reshape(-1, self._networks, 3), v.reshape(self._networks, -1)

    def _per_layer(self, for_w: float, for_v: float) -> Floats:
        values = zeros(self.parameters.size)
        values[: self._split], values[self._split :] = for_v, for_w
        return values


Batch = SingleUnits | HiddenLayers
