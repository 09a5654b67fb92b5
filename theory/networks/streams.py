"""A random stream for each purpose, so that changing one setting redraws nothing else."""

from enum import IntEnum

import numpy as np


class Purpose(IntEnum):
    TRAINING_SET = 0
    TEST_SET = 1
    WEIGHTS = 2
    SUBSET = 3


def stream(seed: int, purpose: Purpose, index: int) -> np.random.Generator:
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(purpose.value, index)))
