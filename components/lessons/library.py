"""The lessons that a site serves by name: the built-in ones, and the files in the host's folder."""

import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from components.lessons.file import read_lesson, unpacked
from components.lessons.lesson import MAX_BYTES, Lesson, LessonError
from components.text import listed, quoted

FOLDER_SETTING = "ENSEMBLE_LAB_LESSONS"
IN_LINK = "link"  # the name of a lesson that comes after the # of its link
LECTURE = "ensemble-methods"
# Links to these mean the same on every site. The others came later than hosts' own files.
_RESERVED = ("quick", "tour", "exercises")
BUILT_IN = {
    name: Path(__file__).with_name("built_in") / f"{name}.toml"
    for name in (LECTURE, "homework", *_RESERVED)
}
ALWAYS_BUILT_IN = "built-in-"  # before a name, which a host's file may have taken


@lru_cache(maxsize=48)
def _outcome(source: bytes | str) -> Lesson | str:
    """A refusal is kept too, since it takes as long and a whole class opens the same link."""
    try:
        return read_lesson(source) if isinstance(source, bytes) else unpacked(source)
    except LessonError as problem:
        return str(problem)


def _lesson_in(source: bytes | str) -> Lesson:
    """`source` is a file's content, or the packed text of a link."""
    if isinstance(outcome := _outcome(source), str):
        raise LessonError(outcome)
    return outcome


@dataclass(frozen=True)
class Library:
    """Files are read when they are asked for, so a host's changes need no restart."""

    folder: Path | None = None

    @classmethod
    def at(cls, folder: Path | None = None) -> "Library":
        """Without a folder, the one that the environment names, if any."""
        named = os.environ.get(FOLDER_SETTING)
        return cls(folder or (Path(named) if named else None))

    def problems(self) -> list[str]:
        """What a host would want to hear at the start."""
        if self.folder and not self.folder.is_dir():
            return [f"The lessons’ folder {self.folder} does not exist."]
        found = []
        for name in self._own():
            try:
                self.find(name)
            except LessonError as problem:
                found.append(str(problem))
        return sorted(found)

    def _own(self) -> dict[str, Path]:
        paths = sorted(self.folder.glob("[!.]*.[tT][oO][mM][lL]")) if self.folder else []
        own = {path.stem.lower(): path for path in paths}
        taken = {*_RESERVED, IN_LINK}
        return {f"own-{name}" if name in taken else name: own[name] for name in own}

    def files(self) -> dict[str, Path]:
        """By name, as they are listed. A host's file keeps its name; a built-in one gives way."""
        own, built_in = self._own(), {}
        for name, path in BUILT_IN.items():
            free = name
            while free in own:
                free = ALWAYS_BUILT_IN + free
            built_in[free] = path
        return built_in | own

    def named(self) -> dict[str, Path]:
        """Only a name found here is ever opened, so none can lead out of the folder."""
        return {ALWAYS_BUILT_IN + name: path for name, path in BUILT_IN.items()} | self.files()

    def find(self, name: str, packed: str = "") -> Lesson:
        if name == IN_LINK:
            return _lesson_in(packed)
        files = self.named()
        if name not in files:
            raise LessonError(
                f"There is no lesson {quoted(name)} here, only {listed([*self.files()], 12)}."
            )
        try:
            return read_file(files[name])
        except LessonError as problem:
            raise LessonError(f"{files[name].name} cannot be opened. {problem}") from None


def read_file(path: Path) -> Lesson:
    try:
        with path.open("rb") as file:
            return _lesson_in(file.read(MAX_BYTES + 1))
    except OSError as problem:
        raise LessonError(f"{problem.strerror}.") from None
