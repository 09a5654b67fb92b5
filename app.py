"""Ensemble Lab: `server` is for gunicorn, and `main` is the `ensemble-lab` command."""

import argparse
import sys
from collections.abc import Sequence

from components.shell.application import create_app
from components.shell.serve import serve
from components.table_import import command
from theory import __version__

app = create_app()
server = app.server


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="ensemble-lab", description="Serve Ensemble Lab.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
    parser.add_argument("--port", type=_port, default=8050, help="8050 by default; 0 for any")
    commands = parser.add_subparsers(dest="command", metavar="[forecast]")
    command.add_arguments(
        commands.add_parser("forecast", help="forecast errors on a table instead")
    )
    chosen = parser.parse_args(arguments)
    if chosen.command:
        return command.run(chosen)
    return serve(app, chosen.host, chosen.port)


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"must be a whole number from 0 to 65535, not {text!r}")
    return int(text)


if __name__ == "__main__":
    sys.exit(main())
