"""Replicated networks (Pearlmutter and Rosenfeld, 1990): many small classifiers trained at once."""

from theory.networks.cost import epoch_cost, outputs_cost
from theory.networks.data import DATASETS, TEST_POINTS, Data, Task, best_possible, draw_data
from theory.networks.diversity import ensemble_disagreement, label_entropies, label_entropy
from theory.networks.recipe import Recipe, seen
from theory.networks.replication import Replication, replicate
from theory.networks.state import State, restore, start
from theory.networks.training import outputs, train
from theory.networks.xor import (
    XOR_EPOCHS,
    XOR_INPUTS,
    XOR_LABELS,
    xor_recipe,
    xor_solutions,
)

__all__ = [
    "DATASETS",
    "TEST_POINTS",
    "XOR_EPOCHS",
    "XOR_INPUTS",
    "XOR_LABELS",
    "Data",
    "Recipe",
    "Replication",
    "State",
    "Task",
    "best_possible",
    "draw_data",
    "ensemble_disagreement",
    "epoch_cost",
    "label_entropies",
    "label_entropy",
    "outputs",
    "outputs_cost",
    "replicate",
    "restore",
    "seen",
    "start",
    "train",
    "xor_recipe",
    "xor_solutions",
]
