"""Training speed: against scikit-learn, against the bare matrix products, and as networks grow."""

import os
import subprocess
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning  # type: ignore[import-untyped]
from sklearn.neural_network import MLPClassifier  # type: ignore[import-untyped]

from benchmarks.timing import Target, fastest, versus
from theory.networks import Recipe, State, Task, adam, draw_data, start, train
from theory.networks.activation import LACKS_AVX_512
from theory.networks.buffers import Floats, zeros

EPOCHS = 1500
SHORT_RUN = 300
BURST = 64  # epochs; brief enough that some rounds meet no other load
RECIPE = Recipe()
DATA = draw_data(Task())


def run() -> Iterator[Target]:
    yield _against_scikit_learn()
    yield _against_bare_products()
    yield _linear_in_networks()
    if np.lib.introspect.opt_func_info("^tanh$")["tanh"]["ff"]["current"] == "X86_V4":
        yield _without_avx_512()


def _without_avx_512() -> Target:
    """The same run in a process that imitates an ordinary processor. It prints its own rows."""
    ordinary = {"NPY_DISABLE_CPU_FEATURES": "X86_V4", "OPENBLAS_CORETYPE": "Haswell"}
    command = [sys.executable, "-m", "benchmarks", "networks"]
    failed = subprocess.run(command, env=os.environ | ordinary).returncode
    return Target("runs without AVX-512 that missed", failed, "see the rows above", at_most=0)


def _ours(recipe: Recipe, epochs: int) -> State:
    return train(recipe, DATA.train_inputs, DATA.train_labels, start(recipe), epochs)


def _scikit_learn(seed: int) -> None:
    """One network of the same shape, on float32 and in full batches, its quickest setting."""
    model = MLPClassifier(
        (RECIPE.hidden,),
        activation="logistic",
        solver="adam",
        alpha=0,
        batch_size=len(DATA.train_labels),
        shuffle=False,
        learning_rate_init=RECIPE.rate,
        beta_1=adam.BETA_1,
        beta_2=adam.BETA_2,
        max_iter=EPOCHS,
        n_iter_no_change=EPOCHS,
        random_state=seed,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(DATA.train_inputs.astype(np.float32), DATA.train_labels)
    assert model.n_iter_ == EPOCHS


def _against_scikit_learn() -> Target:
    # Timed network by network, so that both sides get equally short spells of a quiet processor.
    fits = [partial(_scikit_learn, seed) for seed in range(RECIPE.networks)]
    ours, *each = fastest(partial(_ours, RECIPE, EPOCHS), *fits, rounds=4)
    work = f"{RECIPE.networks} networks for {EPOCHS:,} epochs, speed-up on MLPClassifier"
    return Target(work, sum(each) / ours, versus(ours, sum(each)), at_least=25)


def _against_bare_products() -> Target:
    """Backpropagation is five products an epoch. The engine avoids one: show both ratios."""
    networks, units, points = RECIPE.networks, RECIPE.hidden, len(DATA.train_labels)
    inputs, first = _random(3, points), _random(networks * units, 3)
    second, delta = _random(networks, 1, units), _random(networks, 1, points)
    hidden = _random(networks, units, points)
    hidden_2d = hidden.reshape(-1, points)
    # A zero row makes the outer product a BLAS call, which is quicker than NumPy's own loops.
    padded_second, padded_delta = zeros(networks, units, 2), zeros(networks, 2, points)
    padded_second[:, :, :1], padded_delta[:, :1] = second.mT, delta
    products = [
        partial(np.matmul, first, inputs, hidden_2d),
        partial(np.matmul, second, hidden, zeros(networks, 1, points)),
        partial(np.matmul, hidden, delta.mT, zeros(networks, units, 1)),
        partial(np.matmul, padded_second, padded_delta, hidden),
        partial(np.matmul, hidden_2d, inputs.T, zeros(networks * units, 3)),
    ]
    resume = partial(train, RECIPE, DATA.train_inputs, DATA.train_labels, _ours(RECIPE, SHORT_RUN))
    call, set_up, five, four = fastest(
        partial(resume, BURST),
        partial(resume, 0),
        partial(_repeat, products),
        partial(_repeat, products[:3] + products[4:]),
        rounds=300,
    )
    ours = call - set_up
    detail = (
        f"{versus(ours / BURST, five / BURST)}; "
        f"{ours / four:.3g} against only the four that the engine performs"
    )
    processor = "without AVX-512" if LACKS_AVX_512 else "with AVX-512"
    work = f"an epoch over its five bare products, {processor}"
    return Target(work, ours / five, detail, at_most=3.5 if LACKS_AVX_512 else 2.5)


def _linear_in_networks() -> Target:
    many = Recipe(networks=10 * RECIPE.networks)
    large, small = fastest(
        partial(_ours, many, SHORT_RUN),
        lambda: [_ours(RECIPE, SHORT_RUN) for _ in range(10)],
    )
    work = f"{many.networks} networks over ten runs of {RECIPE.networks}"
    return Target(work, large / small, versus(large, small), at_most=1.2)


def _repeat(products: Sequence[Callable[[], object]]) -> None:
    for _ in range(BURST):
        for product in products:
            product()


def _random(*shape: int) -> Floats:
    array = zeros(*shape)
    array[:] = np.random.default_rng(0).uniform(-1, 1, shape)
    return array
