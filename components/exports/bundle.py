"""The downloads: a CSV, a script, a few lines to copy, and a zip with all that a citation needs."""

import io
import json
import zipfile
from importlib.metadata import version
from pathlib import Path

from components.exports.rows import as_csv, finished_series
from components.exports.script import script
from components.exports.snippet import snippet
from components.framework.links import to_link, to_texts
from components.framework.settings import AXES_AND_PIN
from components.framework.view import S, View
from components.jobs.scheduler import in_background
from theory import __version__

FORMATS = {"csv": "text/csv", "py": "text/x-python", "txt": "text/plain", "zip": "application/zip"}


def export(view: View[S], settings: S, suffix: str) -> bytes:
    if suffix == "txt":
        return in_background(snippet, view, settings).encode()
    files = {}
    if view.calculation and suffix != "csv":
        files[f"{view.name}.py"] = in_background(script, view, settings)
    if suffix != "py":
        files[f"{view.name}.csv"] = as_csv(finished_series(view, settings))
    if suffix != "zip":
        return files[f"{view.name}.{suffix}"].encode()

    keys = [*view.own, *(p.key for p in AXES_AND_PIN)]
    record = {
        "view": view.name,
        "link": f"/{view.name}?{to_link(view, settings, keys)}",
        "settings": to_texts(view, settings, keys),
        "seed": settings.by_key.get("seed"),
        "version": __version__,
        "libraries": {name: version(name) for name in ("numpy", "scipy")},
    }
    files["settings.json"] = json.dumps(record, indent=2) + "\n"
    files["references.bib"] = Path(__file__).with_name("references.bib").read_text("utf-8")
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in files.items():
            zipped.writestr(name, content)
    return archive.getvalue()
