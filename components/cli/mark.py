"""`ensemble-lab mark LESSON SHEETS...`: a CSV with a row for each student."""

import argparse
import glob
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO

from components.cli.named_lesson import named_lesson
from components.cli.output import check_output, fail, write, write_whole
from components.framework.parameters import BadValue
from components.lessons.lesson import LessonError
from components.marking.answer_key import answer_key
from components.marking.handed_in import IN_THE_COMMAND, HandedIn, TooMuch, is_clutter
from components.marking.marks import Marks, mark, summary
from components.marking.marks_csv import is_unedited, marks_csv
from components.text import printable


def mark_sheets(given: argparse.Namespace) -> int:
    """The status is 1 if any file is not marked, although the others are."""
    output = given.output
    check = partial(check_output, output, is_unedited, "an unedited table of marks")
    try:
        _, lesson = named_lesson(given.lesson, given.lessons)
        if output:
            _check_name(output, given.sheets)
            check()
        handed_in = _read(given.sheets, [Path(given.lesson), *filter(None, [output])])
        marks = mark(answer_key(lesson), handed_in)
        if marks.marked and output:
            write_whole(output, marks_csv(marks).encode(), check)
        elif marks.marked:
            sys.stdout.buffer.write(marks_csv(marks).encode())  # a Windows pipe is not UTF-8
            sys.stdout.flush()
    except (BadValue, LessonError, TooMuch) as problem:
        return fail(str(problem))
    except OSError as problem:
        return fail(f"{problem.filename or 'The output'}: {problem.strerror}.")
    return _report(marks, output)


def _check_name(output: Path, sheets: list[str]) -> None:
    if output.suffix.lower() in (".xlsx", ".xls", ".ods", ".zip", ".toml"):
        raise BadValue(f"-o writes plain CSV, so name the file {output.with_suffix('.csv').name}.")
    # An empty sheet is a student's too, and has to be named.
    is_empty = output.is_file() and not output.stat().st_size
    if is_empty and any(Path(one).exists() and output.samefile(one) for one in sheets):
        raise BadValue(f"-o would replace the input {output}. Name another file.")


def _report(marks: Marks, output: Path | None) -> int:
    for warning in marks.warnings:
        write(f"warning: {warning}", sys.stderr)
    for one in marks.refused:
        fail(f"{one.file} is not marked. {one.cause}")
    if not marks.marked:
        return fail("No sheet could be marked, so no CSV is written.")
    hint = "Add -o marks.csv to save the table." if sys.stdout.isatty() else ""
    write(printable(f"{summary(marks)} {f'Wrote {output}.' if output else hint}"), sys.stderr)
    return 1 if marks.refused else 0


def _read(arguments: list[str], own: list[Path]) -> HandedIn:
    """The lesson and the table of marks, which are `own`, may lie among the sheets."""
    handed_in, seen = HandedIn(IN_THE_COMMAND), {os.path.realpath(path) for path in own}
    for argument in arguments:
        paths = [path for match in _matches(argument) for path in _files(match, handed_in)]
        if not paths:
            handed_in.refuse(argument, "There is no file in it, or none that matches.")
        for path in paths:
            if (place := os.path.realpath(path)) in seen:
                continue
            seen.add(place)
            try:
                with path.open("rb") as file:
                    if not _is_standard_output(file):
                        handed_in.add(path.as_posix(), file)
            except OSError as problem:
                handed_in.refuse(path.as_posix(), f"It cannot be read: {problem.strerror}.")
    return handed_in


def _is_standard_output(file: IO[bytes]) -> bool:
    with suppress(OSError):
        return os.path.sameopenfile(file.fileno(), sys.stdout.fileno())
    return False


def _matches(argument: str) -> list[Path]:
    """Windows leaves wildcards to the program. Brackets are none there, and are common in names."""
    if os.path.lexists(argument) or not {"*", "?"} & set(argument):
        return [Path(argument)] if argument else []
    # Path.glob takes no absolute pattern.
    found = glob.glob(argument.replace("[", "[[]"), recursive=True)  # noqa: PTH207
    return [Path(one) for one in sorted(found) if not is_clutter(Path(one).name)]


def _files(path: Path, handed_in: HandedIn) -> Iterator[Path]:
    """A folder stands for all that is in it, since course systems give each student a folder."""
    if not path.is_dir():
        yield path
        return

    def refuse(problem: OSError) -> None:
        handed_in.refuse(problem.filename, f"It cannot be read: {problem.strerror}.")

    found = 0
    for folder, folders, names in os.walk(path, onerror=refuse):
        folders[:] = sorted(name for name in folders if not is_clutter(f"{name}/"))
        for link in (Path(folder, name) for name in folders if Path(folder, name).is_symlink()):
            handed_in.refuse(link.as_posix(), "It is a link to a folder. Name it by itself.")
        files = [Path(folder, name) for name in sorted(names) if not is_clutter(name)]
        handed_in.check_room(found := found + len(files))
        yield from (one for one in files if not one.is_fifo())  # which would wait for ever
