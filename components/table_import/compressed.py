"""The one file inside a compressed file."""

import io
import sys
import zipfile
from contextlib import ExitStack
from importlib import import_module
from tempfile import SpooledTemporaryFile
from typing import IO

from components.table_import.limits import MAX_BYTES, Limits, TableError
from components.table_import.questions import Report
from components.text import named

ZIP = b"PK\x03\x04"
LIBRARIES = {
    (b"\x1f\x8b",): "gzip",
    tuple(b"BZh%d1AY&SY" % level for level in range(1, 10)): "bz2",
    (b"\xfd7zXZ\0",): "lzma",
    (b"\x28\xb5\x2f\xfd",): "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd",
}
WORKBOOK_PARTS = {"[content_types].xml", "xl/workbook.xml", "content.xml"}


def unpacked(file: IO[bytes], report: Report, limits: Limits, opened: ExitStack) -> IO[bytes]:
    """What `file` holds if it is compressed, or else `file`. It lasts as long as `opened`."""
    start, size = file.read(10), file.seek(0, io.SEEK_END)
    file.seek(0)
    library = next((name for starts, name in LIBRARIES.items() if start.startswith(starts)), None)
    try:
        if library:
            packed = import_module(library).open(file)
        elif not (packed := start.startswith(ZIP) and _only_member(file, limits)):
            return file
        # Only what is too large for the server goes to disk, so a refusal takes little memory.
        content = opened.enter_context(SpooledTemporaryFile(2 * MAX_BYTES))  # noqa: SIM115
        with packed:
            while piece := packed.read(2**20):
                limits.check_bytes(content.tell() + len(piece), "Unpacked, the file is")
                content.write(piece)
                _check_projected(content.tell(), file.tell() / size, limits)
                report.progress("Unpacking", file.tell() / size)
    except TableError:
        raise
    except Exception as problem:  # each library has its own
        cause = getattr(problem, "strerror", None) or "it is damaged, cut short or has a password"
        raise TableError(f"The compressed file cannot be unpacked: {cause}.") from None
    return content


def _check_projected(so_far: int, share: float, limits: Limits) -> None:
    """A stream does not state its size, but a long start shows when it is far too large."""
    if so_far > max(limits.bytes // 16, MAX_BYTES):
        # The rest may unpack to less than the start does, hence the margin.
        limits.check_bytes(int(0.8 * so_far / share), "Judged by its start, the unpacked file is")


def _only_member(file: IO[bytes], limits: Limits) -> IO[bytes] | None:
    """None for a workbook, which is an archive too, and for what may be a damaged one."""
    if not zipfile.is_zipfile(file):
        return None
    archive = zipfile.ZipFile(file)
    if WORKBOOK_PARTS.intersection(map(str.lower, archive.namelist())):
        return None
    files = (part for part in archive.infolist() if not part.is_dir())
    parts = [part for part in files if "/." not in f"/{part.filename}"]  # macOS adds hidden ones
    if len(parts) != 1:
        names = named([part.filename for part in parts]) or "no file"
        raise TableError(f"The archive holds {names}. Unpack it, and choose the table.")
    if parts[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # zipfile unpacks the others without a bound.
        raise TableError("The archive is compressed in an unusual way. Unpack it first.")
    limits.check_bytes(parts[0].file_size, "Unpacked, the file is")
    return archive.open(parts[0])
