"""The `ensemble-lab` command."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from components.cli import blend, tables
from theory import __version__


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="ensemble-lab", description="Serve Ensemble Lab.")
    add = parser.add_argument
    add("--version", action="version", version=f"%(prog)s {__version__}")
    add("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
    add("--port", type=_port, default=8050, help="8050 by default; 0 for any")
    add("--debug", action="store_true", help="restart when a file changes, and show tracebacks")
    add("--lessons", type=_folder, metavar="DIR", help="also serve the lesson files in this folder")
    commands = parser.add_subparsers(dest="command", metavar="[forecast | blend | export]")
    tables.add_forecast_arguments(
        commands.add_parser("forecast", help="forecast errors on a table instead")
    )
    blend.add_blend_arguments(
        commands.add_parser("blend", help="find weights for a table of models' predictions instead")
    )
    exporting = commands.add_parser("export", help="write a lesson as one HTML file instead")
    add = exporting.add_argument
    add("lesson", metavar="LESSON", help="a lesson file, or the name of a built-in or served one")
    add(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="by default its name with .html; only an exported lesson is ever replaced",
    )
    add("--lessons", type=_folder, metavar="DIR", default=argparse.SUPPRESS, help="served lessons")
    chosen = parser.parse_args(arguments)
    if chosen.command == "export":
        from components.cli.export import export_lesson  # it waits for Dash too

        return export_lesson(chosen.lesson, chosen.output, chosen.lessons)
    if chosen.command:
        return tables.run(chosen)
    from components.server.serve import serve, serve_for_debugging  # only serving waits for Dash

    if chosen.debug:
        return serve_for_debugging(chosen.host, chosen.port, chosen.lessons)
    return serve(chosen.host, chosen.port, chosen.lessons)


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"must be a whole number from 0 to 65535, not {text!r}")
    return int(text)


def _folder(text: str) -> Path:
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"{text!r} is not a folder")
    return Path(text)
