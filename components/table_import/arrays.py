"""The columns of a NumPy array, from a .npy file."""

import math
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from components.table_import.grid import Grid, Stored
from components.table_import.limits import Limits, TableError
from components.table_import.questions import Report

EXACT_BELOW = 10**15  # longer whole numbers are kept as text, like a CSV's
PIECE_BYTES = 2**20


def read_array(file: IO[bytes], report: Report, limits: Limits) -> Grid:
    """Its first column is the target, unless its fields have names. Nothing is ever unpickled."""
    try:
        is_first = npy.read_magic(file) == (1, 0)
        header = npy.read_array_header_1_0 if is_first else npy.read_array_header_2_0
        shape, by_column, dtype = header(file)
        _check(shape, dtype, limits)
        if by_column or dtype.names or len(shape) == 1:
            file.seek(0)
            array = npy.read_array(file, allow_pickle=False).reshape(shape[0], -1)
        else:
            array = _by_column(file, shape, dtype, report)
        fields = [array[name][:, 0] for name in dtype.names] if dtype.names else array.T
        columns = list(map(stored, fields))
    except TableError:
        raise
    except Exception:  # parsing the header raises many kinds
        raise TableError("The NumPy file is damaged or cut short. Save it again.") from None
    titles = dtype.names or ["target", *(f"column {at + 1}" for at in range(1, len(columns)))]
    if not dtype.names and len(columns) > 1:
        report.notes.append("The array has no names, so its first column is called “target”.")
    return Grid(list(titles), columns, np.arange(1, shape[0] + 1))


def _check(shape: tuple[int, ...], dtype: np.dtype[Any], limits: Limits) -> None:
    if dtype.hasobject:
        raise TableError(
            "The array holds Python objects, and loading those could run code. Save it with "
            "astype(float), or as CSV or Parquet."
        )
    kinds = {dtype[name].kind for name in dtype.names} if dtype.names else {dtype.kind}
    if not kinds <= set("fiubUSM"):
        raise TableError("The array holds neither real numbers, text nor dates.")
    if not 1 <= len(shape) <= (1 if dtype.names else 2):
        raise TableError(f"The array has the shape {shape}. Save it as rows × columns.")
    limits.check_shape(shape[0], len(dtype.names or ()) or math.prod(shape[1:]))
    limits.check_bytes(math.prod(shape) * dtype.itemsize, "The array is")


def _by_column(
    file: IO[bytes], shape: tuple[int, ...], dtype: np.dtype[Any], report: Report
) -> NDArray[Any]:
    """Turned piece by piece, so that the array is never in memory twice."""
    array, row = np.empty(shape, dtype, order="F"), shape[1] * dtype.itemsize
    for start in range(0, len(array), step := 1 + PIECE_BYTES // row):
        piece = array[start : start + step]
        piece[:] = np.frombuffer(file.read(piece.nbytes), dtype).reshape(piece.shape)
        report.progress("Reading", start / len(array))
    return array


def stored(values: NDArray[Any]) -> Stored:
    """Numbers as floats, and all else as the text that a CSV would hold."""
    kind = values.dtype.kind
    if kind == "f":
        return np.ascontiguousarray(values, f"f{min(8, values.itemsize)}")
    if kind in "iu" and values.min() > -EXACT_BELOW and values.max() < EXACT_BELOW:
        return values.astype(float)
    distinct, codes = np.unique(values, return_inverse=True)
    texts = np.strings.decode(distinct, "utf-8") if kind == "S" else distinct.astype(str)
    return np.array([text.replace("\0", "").strip() for text in texts.tolist()], object)[codes]
