"""The lesson that a command's argument names."""

from pathlib import Path

from components.lessons.lesson import Lesson, LessonError
from components.lessons.library import IN_LINK, Library, read_file


def named_lesson(given: str, folder: Path | None) -> tuple[str, Lesson]:
    """`given` is a lesson's file, or its name among the built-in ones and those in `folder`."""
    name, path, library = given.strip().lower(), Path(given), Library.at(folder)
    is_name = name in library.named() or (name != IN_LINK and path.stem == given)
    if is_name and not path.is_file():
        return name, library.find(name)
    try:
        return IN_LINK, read_file(path)
    except LessonError as problem:
        raise LessonError(f"{given} cannot be opened. {problem}") from None
