"""One reply as its differences from another, which `core/snapshots.js` puts together again."""

from collections.abc import Iterator
from typing import Any

Change = tuple[list[str | int], Any]  # the keys and indices that lead to a part, and its new value


def differences(old: Any, new: Any, path: tuple[str | int, ...] = ()) -> Iterator[Change]:
    """Of two JSON values. A list of numbers or of words changes as a whole."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key, part in new.items():
            yield from differences(old[key], part, (*path, key))
    elif _holds_objects(old) and _holds_objects(new) and len(old) == len(new):
        for index, part in enumerate(new):
            yield from differences(old[index], part, (*path, index))
    else:
        yield [*path], new


def _holds_objects(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)
