"""Column names: cleaned, told apart, and matched whatever their spaces or letter case."""

import unicodedata

from components.text import counted, listed, printable, quoted, shortened

LONGEST_NAME = 120


def name_key(name: str) -> str:
    folded = unicodedata.normalize("NFKC", printable(name)).casefold()
    return "".join(folded.replace("_", " ").split())


def distinct_names(titles: list[str]) -> tuple[list[str], list[str]]:
    """A name for each title, no two with the same key, and a note if any had to change."""
    names, renamed, taken = [], [], set()
    copies: dict[str, int] = {}
    for position, title in enumerate(titles, start=1):
        name = stem = shortened(title, LONGEST_NAME) or f"column {position}"
        key = stem_key = name_key(stem)
        while key in taken:
            copies[stem_key] = copies.get(stem_key, 1) + 1
            name = f"{stem} ({copies[stem_key]})"
            key = name_key(name)
        taken.add(key)
        names.append(name)
        if name != stem:
            renamed.append(quoted(name))
    note = f"Renamed {counted(len(renamed), 'column')} whose name was taken: {listed(renamed)}."
    return names, [note] if renamed else []
