"""The tables that come with the product."""

from importlib.resources import files

from components.table_import.reading import GUESSED, Options, Table, read_table

FOLDER = files("components.table_import") / "sample"


def sample_table(name: str = "tecator", options: Options = GUESSED) -> Table:
    return read_table((FOLDER / f"{name}.csv").read_bytes(), options)


def sample_note() -> str:
    """The permission note that must go with Tecator."""
    lines = (FOLDER / "README.md").read_text(encoding="utf-8").splitlines()
    return " ".join(line.removeprefix("> ") for line in lines if line.startswith("> "))
