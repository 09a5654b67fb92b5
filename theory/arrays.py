"""Turn an argument into an array of floats, or say what in it is not a number."""

import numpy as np
from numpy.ma import MaskedArray
from numpy.typing import ArrayLike, NDArray


def numbers(name: str, value: ArrayLike) -> NDArray[np.float64]:
    """A float copy of `value`."""
    if has_masked_values(value):
        raise ValueError(f"{name} has masked values: fill them in, or leave them out")
    try:
        given = np.asarray(value)
        if given.dtype.kind in "biuf" or (given.dtype.kind == "O" and value is not None):
            return given.astype(np.float64)
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"{name} must be a number or an array of numbers, {_fault(name, value)}")


def described(value: object) -> str:
    """`value` in a few words, never cut off."""
    if isinstance(value, int) and abs(value) >= 10**40:
        return "an integer that is too large"
    if has_masked_values(value):
        return "a masked value"
    text = repr(value)
    if len(text) > 40 or "\n" in text:
        return f"an object of type {type(value).__name__}"
    return f"the text {text}" if isinstance(value, str) else text


def entry(name: str, value: object, index: tuple[int, ...]) -> str:
    """The name of one entry, with its column's if `value` is a data frame."""
    columns = getattr(value, "columns", None)
    column = f" (column {columns[index[1]]!r})" if columns is not None and len(index) == 2 else ""
    return f"{name}{list(index)}{column}"


def has_masked_values(value: object) -> bool:
    """`np.asarray` drops a mask without a word, inside a list too."""
    if isinstance(value, MaskedArray):
        return value.dtype.names is None and bool(np.ma.getmask(value).any())
    if not isinstance(value, (list, tuple)):
        return False
    nested = any(issubclass(kind, (list, tuple, MaskedArray)) for kind in set(map(type, value)))
    return nested and any(map(has_masked_values, value))


def _fault(name: str, value: ArrayLike) -> str:
    if hasattr(value, "toarray"):
        return f"not a sparse matrix: pass {name}.toarray()"
    try:
        given = np.asarray(value)
    except (TypeError, ValueError):
        if isinstance(value, (list, tuple)):
            return "but its rows differ in length"
        return f"not {described(value)}"
    if given.ndim == 0:
        return f"not {described(value)}"
    if given.dtype.kind in "OUST":
        for index, cell in np.ndenumerate(np.asarray(value, dtype=object)):
            try:
                float(cell)
            except (TypeError, ValueError, OverflowError):
                missing = cell is None or type(cell).__name__ in ("NAType", "NaTType")  # pandas'
                what = f"missing ({cell})" if missing else described(cell)
                return f"but {entry(name, value, index)} is {what}"
    return f"but it holds {'text' if given.dtype.kind in 'UST' else f'{given.dtype} values'}"
