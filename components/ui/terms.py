"""Writes the glossary out as a script, which the browser caches like any other."""

import json
from pathlib import Path

from components.glossary import TERMS

SCRIPT = Path(__file__).parents[2] / "assets" / "scripts" / "terms.js"
_HEAD = """// @ts-check
// deno-fmt-ignore-file
// Written by `python -m components.ui.terms` from components/glossary.py. Do not edit.
"""


def script() -> str:
    fields = ("name", "symbol", "meaning", "also", "spellings")
    entries = ({field: getattr(term, field) for field in fields} for term in TERMS)
    lines = "".join(f"  {json.dumps(entry, ensure_ascii=False)},\n" for entry in entries)
    return f"{_HEAD}\nexport const TERMS = [\n{lines}];\n"


if __name__ == "__main__":
    SCRIPT.write_text(script(), encoding="utf-8")
