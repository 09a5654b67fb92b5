"""Ensemble Lab: `server` is for gunicorn, and `main` is the `ensemble-lab` command."""

import sys

from components.cli import main

__all__ = ["main"]


def __getattr__(name: str) -> object:
    """The Dash `app` and its Flask `server` are built when one of them is first asked for."""
    if name not in ("app", "server"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from components.server.factory import create_app

    app = create_app()
    globals().update(app=app, server=app.server)
    return globals()[name]


if __name__ == "__main__":
    sys.exit(main())
