"""What a Parquet column's pages unpack to.

Arrow makes room for whatever a page's header says, and shows only the footer's sum, which may be
false. The headers are in Thrift's compact protocol.
"""

from collections.abc import Iterator
from typing import IO, Any

UNPACKED_SIZE, PACKED_SIZE = 2, 3  # fields of a page's header
BOOLEANS, INTEGERS, BINARY, RECORD = (1, 2), (4, 5, 6), 8, 12  # the types that one holds


def page_sizes(file: IO[bytes], chunk: Any) -> Iterator[int]:
    """For a `ColumnChunkMetaData`. It raises one of many errors if the headers are damaged."""
    starts = chunk.data_page_offset, chunk.dictionary_page_offset
    at = min(filter(None, starts), default=0)
    end = at + chunk.total_compressed_size
    while chunk.num_values and at < end:
        file.seek(at)
        header = _record(file)
        yield header[UNPACKED_SIZE]
        at = file.tell() + header[PACKED_SIZE]


def _record(file: IO[bytes]) -> dict[int, int]:
    """The sizes of its whole numbers, by field."""
    found, field = {}, 0
    while start := file.read(1)[0]:
        step, kind = divmod(start, 16)
        field = field + step if step else _unsigned(file) // 2
        if kind in INTEGERS:
            found[field] = _unsigned(file) // 2  # the lowest bit is the sign
        elif kind == BINARY:
            file.seek(_unsigned(file), 1)
        elif kind == RECORD:
            _record(file)
        elif kind not in BOOLEANS:
            raise ValueError("no page's header has this type")
    return found


def _unsigned(file: IO[bytes]) -> int:
    value = 0
    for shift in range(0, 70, 7):
        value |= ((byte := file.read(1)[0]) & 127) << shift
        if byte < 128:
            return value
    raise ValueError("a number is too long")
