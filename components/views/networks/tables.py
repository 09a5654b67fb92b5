"""The paper's Tables 1 to 3 for this run, beside the printed ones."""

from itertools import zip_longest
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from components.calculations.two_classes import combined
from components.framework import blocks
from components.framework.results import Axis, Frame, Result, Series
from components.jobs.training import scores
from components.text import compared, number
from components.views.networks.settings import Settings, averaged
from components.views.shared import printed
from theory import networks
from theory.types import Array

COLUMNS = ("training MSE", "training errors", "test MSE", "test errors")
DECIMALS = 4  # of an MSE
_BLANK = [""] * 4


def _row(data: networks.Data, train: Array, test: Array, seen: np.ndarray | bool = True) -> Array:
    both = scores(train, data.train_labels, seen), scores(test, data.test_labels)
    return np.concatenate(both, axis=-1)


@cached(LRUCache(64), key=lambda s: (s.task, s.edits), lock=Lock())
def _yardsticks(s: Settings) -> tuple[Array, Array]:
    """The rows of a network without hidden units, and of the best possible classifier."""
    data, line = s.data, networks.Recipe(networks=1, hidden=0)
    state = networks.train(line, data.train_inputs, data.train_labels, networks.start(line), 300)
    both = data.train_inputs, data.test_inputs
    no_hidden = _row(data, *(networks.outputs(line, state, points)[0] for points in both))
    return no_hidden, _row(data, *(networks.best_possible(s.task, points) for points in both))


def beaten_in_table(test: Array, labels: np.ndarray) -> int:
    """How many networks have a higher test MSE than their average, in the table's digits."""
    errors = scores(np.vstack([test, test.mean(axis=0)]), labels)[:, 0]
    *members, together = (float(f"{error:.{DECIMALS}f}") for error in errors)
    return sum(error > together for error in members)


def _cells(row: Array) -> list[str]:
    return [f"{row[0]:.{DECIMALS}f}", f"{row[1]:g}", f"{row[2]:.{DECIMALS}f}", f"{row[3]:g}"]


def _spread(rows: Array) -> list[str]:
    pairs = zip(rows.mean(axis=0), rows.std(axis=0), (3, 1, 3, 1), strict=True)
    return [f"{mean:.{digits}f} ± {sd:.{digits}f}" for mean, sd, digits in pairs]


def add_tables(result: Result, s: Settings, train: Array, test: Array, seen: np.ndarray) -> None:
    data = s.data
    members = _row(data, train, test, seen)
    together = _row(data, train.mean(axis=0), test.mean(axis=0))
    ensemble = f"Ensemble of {len(members)}"
    if s.combine == "vote":  # the MSE stays that of the average, as on the rest of the page
        together[1::2] = _row(data, combined(train, "vote"), combined(test, "vote"))[1::2]
        ensemble += ", errors by vote"
    no_hidden, best = _yardsticks(s)
    header = [
        "Network",
        *(name[0].upper() + name[1:] for name in COLUMNS),
        *(f"Paper: {name}" for name in COLUMNS),
    ]
    each = zip_longest(map(_cells, members), map(_cells, printed.MEMBERS), fillvalue=_BLANK)
    rows = [
        ["Networks, mean ± sd", *_spread(members), *_spread(printed.MEMBERS)],
        [ensemble, *_cells(together), *_cells(printed.ENSEMBLE)],
        ["No hidden units", *_cells(no_hidden), *_cells(printed.NO_HIDDEN)],
        ["Best possible", *_cells(best), "", "", "", str(printed.BEST_TEST_ERRORS)],
        *([f"Network {k + 1}", *ours, *theirs] for k, (ours, theirs) in enumerate(each)),
    ]
    beaten = int(np.sum(members[:, 3] > together[3]))
    rivals = (
        f"In this run the ensemble gets fewer test labels wrong than {beaten} of its "
        f"{len(members)} networks; in the paper it beat all {len(printed.MEMBERS)}, which happens "
        "here for only some seeds. "
    )
    result.blocks["tables"] = [
        blocks.Text(
            f"{rivals if len(members) > 1 else ''}The network without hidden units has test MSE "
            f"{number(no_hidden[2])}, {compared(no_hidden[2], together[2], 'the ensemble')}."
        ),
        blocks.Table(
            f"This run ({s.point_count} training points{', with your edits,' if s.edits else ''} "
            "and 1,000 test points), and the values that the paper prints for its own setting",
            header,
            rows,
        ),
    ]
    named = {"ensemble": together, "no-hidden": no_hidden, "best-possible": best}
    for column, name in enumerate(COLUMNS):
        panel = f"table-{name.lower().replace(' ', '-')}"
        result.tabulated.append(
            Series(panel, "members", np.arange(len(members)) + 1, members[:, column])
        )
        result.tabulated += [Series(panel, who, [0], [row[column]]) for who, row in named.items()]
    _add_histogram(result, s, members[:, 1])


def _add_histogram(result: Result, s: Settings, errors: Array) -> None:
    counts = {"histogram": errors, "paper-histogram": printed.MEMBERS[:, 1]}
    most = f"{errors.max():g} point{'' if errors.max() == 1 else 's'}"
    tallest, who = 0, averaged(s).capitalize()
    for name, values in counts.items():
        x, y = np.unique(values, return_counts=True)
        result.series.append(Series("histogram", name, x, y))
        tallest = max(tallest, y.max())
    last = 10 * np.ceil(errors.max() / 10) if errors.max() > 15 else 16
    reading = f"{who} {'gets' if errors.size == 1 else 'each get'} {most} wrong."
    if np.ptp(errors):
        reading = f"{who} get from {errors.min():g} to {most} wrong."
    x_axis = Axis("Training points wrong", -0.7, last + 0.7)
    result.frames["histogram"] = Frame(x_axis, Axis("Networks", 0, max(8, tallest + 1)), reading)
