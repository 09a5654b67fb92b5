"""`ensemble-lab export`: a lesson as one HTML file."""

import math
import sys
from dataclasses import replace
from pathlib import Path

from components.cli.output import fail, write
from components.framework.parameters import BadValue
from components.lessons.lesson import Lesson, LessonError
from components.lessons.library import IN_LINK, Library, read_file
from components.offline.document import is_lesson_page
from components.offline.files import LESSON_LIMITS, lesson_file
from components.server.factory import create_app
from components.server.process import tune_process
from components.server.services import Services
from components.text import printable


def export_lesson(given: str, output: Path | None, folder: Path | None) -> int:
    """`given` is a lesson's file, or its name among the built-in ones and those in `folder`."""
    output = output or Path(f"{Path(given).name.removesuffix('.toml')}.html")
    try:
        name, lesson = _find(given, Library.at(folder))
        _check_output(output)  # before the long wait
        create_app(Services(lessons=Library()))  # Dash's layouts need an application
        tune_process()
        # Nobody else waits for this machine.
        file = lesson_file(name, lesson, limits=replace(LESSON_LIMITS, longest=math.inf))
        _check_output(output)  # a file may have come meanwhile
        output.write_bytes(file.html)
    except (BadValue, LessonError) as problem:
        return fail(str(problem))
    except OSError as problem:
        return fail(f"{problem.filename or output}: {problem.strerror}.")
    done = f"Wrote {output} ({len(file.html) / 1e6:.1f} MB). {file.coarsened}"
    write(printable(done), sys.stdout)
    return 0


def _find(given: str, library: Library) -> tuple[str, Lesson]:
    name, path = given.strip().lower(), Path(given)
    is_name = name in library.files() or (name != IN_LINK and path.stem == given)
    if is_name and not path.is_file():
        return name, library.find(name)
    try:
        return IN_LINK, read_file(path)
    except LessonError as problem:
        raise LessonError(f"{given} cannot be opened. {problem}") from None


def _check_output(output: Path) -> None:
    """Only an earlier export of a lesson is replaced, or an empty file such as mktemp's."""
    if output.is_dir() or not output.parent.is_dir():
        raise BadValue(f"-o must name a file in a folder that exists, not {output}.")
    if not output.is_file():
        return
    with output.open("rb") as file:
        content = file.read(LESSON_LIMITS.bytes)
    if content and not is_lesson_page(content):
        raise BadValue(
            f"{output} exists and is not an exported lesson, so it is left as it is. "
            "Name another file with -o."
        )
