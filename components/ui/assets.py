"""The browser's files: the frame's in `assets/`, and each view's in its own folder."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
ASSETS = ROOT / "assets"
_VIEWS = ROOT / "components" / "views"


def browser_files() -> list[Path]:
    """The views' come last, so that their style sheets can overrule the frame's."""
    frames = (path for path in ASSETS.rglob("*.*") if path.is_file())
    views = (path for path in _VIEWS.rglob("*") if path.suffix in (".js", ".css"))
    return [*sorted(frames), *sorted(views)]


def style_sheet() -> str:
    return "\n".join(path.read_text("utf-8") for path in browser_files() if path.suffix == ".css")
