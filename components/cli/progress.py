"""One line on a terminal that says how far a long command has come."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from components.table_import.questions import Progress


@contextmanager
def progress_line() -> Iterator[Progress]:
    """The line is gone when the block ends, and a pipe or a file never gets it."""
    shown = ""

    def replace(line: str) -> None:
        nonlocal shown
        line = line[: shutil.get_terminal_size().columns - 1]
        if line != shown and sys.stderr.isatty():
            print(f"\r{' ' * len(shown)}\r{line}", end="", file=sys.stderr, flush=True)
            shown = line

    try:
        yield lambda step, share: replace(f"{step}: {share:.0%}" if share else f"{step}...")
    finally:
        replace("")
