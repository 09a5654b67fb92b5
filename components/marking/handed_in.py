"""The sheets among the files that a class hands in, loose or in a course system's zip."""

import io
import re
import zipfile
import zlib
from dataclasses import dataclass, field
from typing import IO

from components.marking.sheet import MAX_BYTES, IsALesson, Sheet, SheetError, read_sheet
from components.table_import.compressed import ZIP
from components.text import printable

_NO_SHEETS = {
    (b"%PDF",): "a PDF",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "a picture",
    (b"{\\rtf", b"\xd0\xcf\x11\xe0"): "an office document",
    (b"<!doctype", b"<!DOCTYPE", b"<html"): "a web page",
}
_ASK = "not an answer sheet. Ask for the .txt file that the lesson saved."
_OTHER_ARCHIVES = (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!")
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}
_CLUTTER = re.compile(
    r"(^|/)(\.\w[^/]*/|__macosx/|\._|\.~lock|~\$|(\.ds_store|thumbs\.db|desktop\.ini)$)", re.I
)
_ZIP_END = b"PK\x05\x06"
_ZIPS_DEEP = 2  # a student's own zip, inside the course system's
_FILES_OF_A_STUDENT = 50
_DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


@dataclass(frozen=True)
class Limits:
    files: int
    bytes: int  # of all that is read, once unpacked


ON_THE_PAGE = Limits(2000, 10_000_000)
IN_THE_COMMAND = Limits(20_000, 200_000_000)


class TooMuch(ValueError):
    """Marking only some of the sheets would leave students out unseen, so none is marked."""


@dataclass(frozen=True)
class Refused:
    file: str
    cause: str


def is_clutter(path: str) -> bool:
    """What a system adds to a folder or a zip. A folder's path ends in a slash."""
    return bool(_CLUTTER.search(path))


@dataclass
class HandedIn:
    """Every file that is added ends up among the sheets or among the refused."""

    limits: Limits
    sheets: list[tuple[str, Sheet]] = field(default_factory=list)  # with their files' names
    refused: list[Refused] = field(default_factory=list)
    lessons: list[str] = field(default_factory=list)  # the refused files that are lessons
    _bytes: int = 0

    def add(self, name: str, file: IO[bytes], depth: int = 0) -> None:
        self.check_room(1)
        try:
            if (start := file.read(16)).startswith((ZIP, _ZIP_END)):
                self._add_zip(name, io.BytesIO(self._read(start, file)) if depth else file, depth)
                return
            _check_start(start)
            self.sheets.append((printable(name), read_sheet(self._read(start, file))))
        except SheetError as problem:
            if isinstance(problem, IsALesson):
                self.lessons.append(name)
            self.refuse(name, str(problem))
        except TooMuch as problem:
            if depth:
                raise
            raise TooMuch(f"{problem} The limit is passed in {printable(name)}.") from None

    def refuse(self, name: str, cause: str) -> None:
        self.refused.append(Refused(printable(name), cause))

    def check_room(self, files: int) -> None:
        if len(self.sheets) + len(self.refused) + files > self.limits.files:
            raise TooMuch(f"There are more than {self.limits.files:,} files to mark at once.")

    def _read(self, start: bytes, file: IO[bytes]) -> bytes:
        content = start + file.read(MAX_BYTES)
        self._bytes += len(content)
        if self._bytes > self.limits.bytes:
            raise TooMuch(f"Unpacked, the files have more than {self.limits.bytes / 1e6:g} MB.")
        if len(content) > MAX_BYTES:
            raise SheetError(f"It has more than {MAX_BYTES / 1e6:g} MB, so it is no answer sheet.")
        return content

    def _add_zip(self, name: str, file: IO[bytes], depth: int) -> None:
        archive = _opened_zip(file)
        if _OFFICE_PARTS.intersection(archive.namelist()):
            raise SheetError(f"It is an office document, {_ASK}")
        if depth == _ZIPS_DEEP:
            raise SheetError("It is a zip inside two others. Unpack it first.")
        parts = [p for p in archive.infolist() if p.filename[-1:] != "/"]
        if not (parts := [part for part in parts if not is_clutter(part.filename[-500:])]):
            raise SheetError("The zip holds no file.")
        if depth:
            _check_students_zip(parts)
        self.check_room(len(parts))
        for part in parts:
            inside = f"{name}/{part.filename[:500]}"
            if part.flag_bits & 1:
                self.refuse(inside, "It has a password. Unpack it first.")
            elif part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                # zipfile unpacks the others without a bound.
                self.refuse(inside, "It is compressed in an unusual way. Unpack it first.")
            else:
                self._add_part(inside, archive, part, depth + 1)

    def _add_part(
        self, name: str, archive: zipfile.ZipFile, part: zipfile.ZipInfo, depth: int
    ) -> None:
        try:
            with archive.open(part) as file:
                self.add(name, file, depth)
        except TooMuch:
            raise
        except (*_DAMAGED_ZIP, OSError, OverflowError):
            self.refuse(name, "It is damaged inside the zip.")


def _check_start(start: bytes) -> None:
    """So that a scan or a photo is not read, and does not count towards the limit."""
    for starts, kind in _NO_SHEETS.items():
        if start.startswith(starts):
            raise SheetError(f"It is {kind}, {_ASK}")
    if start.startswith(_OTHER_ARCHIVES):
        raise SheetError("It is an archive, but no zip. Unpack it first.")


def _check_students_zip(parts: list[zipfile.ZipInfo]) -> None:
    """So that one student cannot use up the limits of the whole class."""
    if len(parts) > _FILES_OF_A_STUDENT or sum(part.file_size for part in parts) > MAX_BYTES:
        raise SheetError(
            f"This zip holds more than {_FILES_OF_A_STUDENT} files or {MAX_BYTES / 1e6:g} MB. "
            "Unpack it first."
        )


def _opened_zip(file: IO[bytes]) -> zipfile.ZipFile:
    try:
        try:  # macOS writes names in UTF-8 without saying so
            archive = zipfile.ZipFile(file, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            archive = zipfile.ZipFile(file)
    except _DAMAGED_ZIP:
        raise SheetError("The zip is damaged or cut short.") from None
    # zipfile passes over entries of a damaged list, so compare the count in the closing record.
    file.seek(-22 - len(archive.comment), io.SEEK_END)
    stated = int.from_bytes(file.read(8)[6:], "little") if file.read(4) == _ZIP_END else 0
    if len(archive.infolist()) < stated < 0xFFFF:
        raise SheetError("The zip is damaged: its list of files is incomplete.")
    return archive
