"""What a command writes: text for a terminal, and the file that -o names."""

import os
import secrets
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TextIO

from components.framework.parameters import BadValue
from components.text import printable

_LARGEST_RESULT = 50_000_000
_IN_ASCII = str.maketrans({"λ": "lambda", "±": "+/-", "−": "-", "“": '"', "”": '"'})


def write(text: str, stream: TextIO) -> None:
    """A Windows pipe may have no λ, and the name of a column or a file can hold anything."""
    encoding = stream.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = text.translate(_IN_ASCII).encode(encoding, "replace").decode(encoding)
    print(text, file=stream)


def fail(cause: str) -> int:
    write(f"error: {printable(cause)}", sys.stderr)
    return 1


def check_output(output: Path, is_replaceable: Callable[[bytes], bool], what: str) -> None:
    """Only an earlier result is replaced, which `what` describes, or an empty file as mktemp's."""
    if output.is_dir() or not output.parent.is_dir():
        raise BadValue(f"-o must name a file in a folder that exists, not {output}.")
    if not output.is_file():
        return
    with output.open("rb") as file:
        content = file.read(_LARGEST_RESULT)
    if content and not is_replaceable(content):
        problem = f"exists and is not {what}"
    elif not os.access(output, os.W_OK):
        problem = "is read-only"
    else:
        return
    raise BadValue(f"{output} {problem}, so it is left as it is. Name another file with -o.")


def write_whole(output: Path, content: bytes, check: Callable[[], None]) -> None:
    """The file appears whole or not at all, and an earlier one stays until `check` has passed."""
    if output.exists() and not output.is_file():  # such as /dev/stdout
        output.write_bytes(content)
        return
    place = Path(os.path.realpath(output))
    draft = place.with_name(f".ensemble-lab-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            if place.exists():
                draft.chmod(place.stat().st_mode)
            file.write(content)
        check()
        draft.replace(place)
    except OSError as problem:
        raise OSError(problem.errno, problem.strerror, str(output)) from None
    finally:
        draft.unlink(missing_ok=True)
