"""`ensemble-lab export`: a lesson or its student's copy, as one HTML file, as TOML or as a link."""

import argparse
import math
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from components.cli.named_lesson import named_lesson
from components.cli.output import check_output, fail, write, write_whole
from components.framework.parameters import BadValue
from components.lessons.file import packed, write_lesson
from components.lessons.lesson import Lesson, LessonError
from components.lessons.library import IN_LINK, Library
from components.lessons.shown_step import short_address
from components.lessons.student_copy import student_copy
from components.offline.document import lesson_steps_in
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
            _check_output(output, given, lesson)  # before the long wait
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
        write_whole(output, content, lambda: _check_output(output, given, lesson))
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


def _check_output(output: Path, given: argparse.Namespace, lesson: Lesson) -> None:
    """A copy that has been handed out never turns into a file with the answers."""
    if not _is_toml(output):
        steps_in = cache(lesson_steps_in)  # it unpacks the whole file
        check_output(output, lambda page: bool(steps_in(page)), "an exported lesson")
        if not given.student_copy and any(step.answer or step.is_checked for step in lesson.step):
            what = "a lesson with answers"
            check_output(output, lambda page: not _is_for_students(steps_in(page)), what)
        return
    source = Library.at(given.lessons).files().get(given.lesson.strip().lower(), Path(given.lesson))
    is_source = output.exists() and source.exists() and output.samefile(source)
    check_output(
        output,
        lambda content: given.student_copy and not is_source and content.startswith(_COPY_STARTS),
        "an exported lesson that this export may replace",
    )


def _is_for_students(steps: list[dict[str, Any]]) -> bool:
    """It takes answers, and has none. The editor saves such pages too."""
    questions = [question for step in steps if (question := step.get("question"))]
    has_answers = any(step.get("answer") or step.get("exercise") for step in steps)
    return bool(questions) and not (has_answers or any(one["correct"] for one in questions))
