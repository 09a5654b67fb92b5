"""Keep a worker busy for as long as a test needs."""

import threading
from contextlib import contextmanager, suppress
from dataclasses import replace

import pytest

from components.server.workers import FILES, Busy, Unfinished


@contextmanager
def filled(run, limit, most=100):
    """Gives `run` work that does not end until the block does: `most` pieces, or all it takes."""
    release, keys = threading.Event(), []

    def blocked():
        release.wait(60)
        return b""

    try:
        for _ in range(most):
            with pytest.raises(Busy) as refusal:
                run(key := object(), blocked, replace(limit, seconds=0))
            if refusal.type is not Unfinished:
                break
            keys.append(key)
        yield
    finally:
        release.set()
        for key in keys:
            with suppress(Busy):
                run(key, blocked, limit)


def no_room_for_files(services):
    return filled(services.background.run_long, FILES)
