"""The tables that come with the product."""

from importlib.resources import files

FOLDER = files("components.table_import") / "sample"


def sample_file(name: str = "tecator") -> bytes:
    return (FOLDER / f"{name}.csv").read_bytes()


def sample_note() -> str:
    """The permission note that must go with Tecator."""
    lines = (FOLDER / "README.md").read_text(encoding="utf-8").splitlines()
    return " ".join(line.removeprefix("> ") for line in lines if line.startswith("> "))
