"""The `ensemble-lab` command."""

import argparse
import re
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
    commands = parser.add_subparsers(dest="command", metavar="[forecast | blend | export | mark]")
    tables.add_forecast_arguments(
        commands.add_parser("forecast", help="forecast errors on a table instead")
    )
    blend.add_blend_arguments(
        commands.add_parser("blend", help="find weights for a table of models' predictions instead")
    )
    _add_export_arguments(
        commands.add_parser("export", help="write a lesson as one HTML file instead")
    )
    _add_mark_arguments(commands.add_parser("mark", help="mark students' answer sheets instead"))
    chosen = parser.parse_args(arguments)
    if chosen.command == "export":
        from components.cli.export import export_lesson  # it waits for Dash too

        return export_lesson(chosen)
    if chosen.command == "mark":
        from components.cli.mark import mark_sheets  # it waits for the views

        return mark_sheets(chosen)
    if chosen.command:
        return tables.run(chosen)
    from components.server.serve import serve, serve_for_debugging  # only serving waits for Dash

    if chosen.debug:
        return serve_for_debugging(chosen.host, chosen.port, chosen.lessons)
    return serve(chosen.host, chosen.port, chosen.lessons)


def _add_lesson_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("lesson", metavar="LESSON", help="a lesson file, or the name of a built-in or served one")
    add("--lessons", type=_folder, metavar="DIR", default=argparse.SUPPRESS, help="served lessons")


def _add_export_arguments(parser: argparse.ArgumentParser) -> None:
    _add_lesson_arguments(parser)
    parser.add_argument(
        "--student-copy", action="store_true", help="leave out the answers, for marked homework"
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="by default its name with .html; with .toml, a lesson file; "
        "only an exported lesson is ever replaced",
    )
    add("--link", type=_site, metavar="SITE", help="print a link for the site at this address")


def _add_mark_arguments(parser: argparse.ArgumentParser) -> None:
    _add_lesson_arguments(parser)
    add = parser.add_argument
    add("sheets", nargs="+", metavar="SHEETS", help="answer sheets, or folders or zips of them")
    add(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="the CSV file to write, in place of standard output; "
        "only unedited marks are ever replaced",
    )


def _site(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", text):
        raise argparse.ArgumentTypeError(
            f"must be the site's address, such as http://127.0.0.1:8050, not {text!r}"
        )
    return text.rstrip("/") + "/"


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"must be a whole number from 0 to 65535, not {text!r}")
    return int(text)


def _folder(text: str) -> Path:
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"{text!r} is not a folder")
    return Path(text)
