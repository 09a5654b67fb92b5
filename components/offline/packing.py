"""Many snapshots in few bytes. `assets/scripts/offline/unpacking.js` undoes it.

Most arrays of numbers come again at other positions. So each snapshot's JSON is cut wherever an
array starts, every piece is kept once, and a snapshot is the list of its pieces' numbers.
"""

import base64
import gzip
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence

import orjson

CUT = '":['
_GZIP = 31  # zlib's name for that format


def as_json(content: object) -> bytes:
    return orjson.dumps(content, lambda part: part.to_plotly_json(), orjson.OPT_SERIALIZE_NUMPY)


def compressed(content: bytes) -> str:
    """In letters that mean nothing to HTML."""
    return base64.b64encode(gzip.compress(content, 6, mtime=0)).decode()


def compressed_json(content: Mapping[str, object]) -> str:
    """Its lists are written an item at a time, since the whole JSON can have tens of megabytes."""
    packer, packed = zlib.compressobj(6, wbits=_GZIP), bytearray()
    for part in _json_parts(content):
        packed += packer.compress(part)
    return base64.b64encode(packed + packer.flush()).decode()


def _json_parts(content: Mapping[str, object]) -> Iterator[bytes]:
    yield b"{"
    for number, (key, value) in enumerate(content.items()):
        yield b"," * bool(number) + as_json(key) + b":"
        if isinstance(value, list):
            yield b"["
            yield from (b"," * bool(index) + as_json(item) for index, item in enumerate(value))
            yield b"]"
        else:
            yield as_json(value)
    yield b"}"


def pieces_of(content: object, known: dict[str, str]) -> list[str]:
    """Through `known`, pieces that are alike are one object, which saves the server's memory."""
    return [known.setdefault(one, one) for one in as_json(content).decode().split(CUT)]


def numbered(snapshots: Iterable[Sequence[str]]) -> dict[str, object]:
    numbers: dict[str, int] = {}
    lists = [[numbers.setdefault(piece, len(numbers)) for piece in one] for one in snapshots]
    return {"cut": CUT, "pieces": list(numbers), "snapshots": lists}
