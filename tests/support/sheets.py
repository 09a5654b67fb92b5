"""Answer sheets for the released homework, and their marks."""

import csv
import io
import tomllib
from pathlib import Path

import tomli_w

HOMEWORK = Path(__file__).parents[1] / "released/data/homework-1.toml"
SHEET = HOMEWORK.with_name("sheet-1.txt")


def sheet(name, *answers, **keys):
    """The released sheet under another name. Each of `answers` is a text, or the keys to change."""
    table = tomllib.loads(SHEET.read_text("utf-8")) | {"name": name} | keys
    for old, new in zip(table["answer"], answers, strict=False):
        old |= {"answer": new} if isinstance(new, str) else new
    return tomli_w.dumps(table).encode()


def rows_in(text):
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:], newline="")))
