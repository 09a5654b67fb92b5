"""`ensemble-lab export`: a lesson or its student's copy, as one HTML file, as TOML or as a link."""

import argparse
import math
import sys
from dataclasses import replace
from pathlib import Path

from components.cli.named_lesson import named_lesson
from components.cli.output import check_output, fail, write, write_whole
from components.framework.parameters import BadValue
from components.lessons.file import packed, write_lesson
from components.lessons.lesson import Lesson, LessonError
from components.lessons.library import IN_LINK, Library
from components.lessons.shown_step import short_address
from components.lessons.student_copy import student_copy
from components.offline.document import is_lesson_page
from components.offline.files import LESSON_LIMITS, lesson_file
from components.server.factory import create_app
from components.server.process import tune_process
from components.server.services import Services
from components.text import printable

_COPY_STARTS = b"# A student's copy. The next export to this file replaces it.\n"


def export_lesson(given: argparse.Namespace) -> int:
    stem = Path(given.lesson).name.removesuffix(".toml")
    output = given.output or Path(f"{stem}{'-for-students' if given.student_copy else ''}.html")
    try:
        name, lesson = named_lesson(given.lesson, given.lessons)
        if not given.link:
            _check_output(output, given)  # before the long wait
        tune_process()
        if given.student_copy:
            name, lesson = IN_LINK, student_copy(lesson)
        if given.link:
            write(f"{given.link}{short_address(IN_LINK, 1)}#{packed(lesson)}", sys.stdout)
            return 0
        if _is_toml(output):
            content = (_COPY_STARTS if given.student_copy else b"") + write_lesson(lesson).encode()
            done = f"Wrote {output}."
        else:
            content, coarsened = _page(name, lesson)
            done = f"Wrote {output} ({len(content) / 1e6:.1f} MB). {coarsened}"
        write_whole(output, content, lambda: _check_output(output, given))
    except (BadValue, LessonError) as problem:
        return fail(str(problem))
    except OSError as problem:
        return fail(f"{problem.filename or output}: {problem.strerror}.")
    if given.student_copy:
        done += f" It holds no answers. Mark its sheets with {given.lesson}."
    write(printable(done), sys.stdout)
    return 0


def _is_toml(output: Path) -> bool:
    return output.suffix.lower() == ".toml"


def _page(name: str, lesson: Lesson) -> tuple[bytes, str]:
    create_app(Services(lessons=Library()))  # Dash's layouts need an application
    # Nobody else waits for this machine.
    file = lesson_file(name, lesson, limits=replace(LESSON_LIMITS, longest=math.inf))
    return file.html, file.coarsened


def _check_output(output: Path, given: argparse.Namespace) -> None:
    if not _is_toml(output):
        check_output(output, is_lesson_page, "an exported lesson")
        return
    source = Library.at(given.lessons).files().get(given.lesson.strip().lower(), Path(given.lesson))
    is_source = output.exists() and source.exists() and output.samefile(source)
    # A copy that has been handed out never turns into a file with the answers.
    check_output(
        output,
        lambda content: given.student_copy and not is_source and content.startswith(_COPY_STARTS),
        "an exported lesson that this export may replace",
    )
