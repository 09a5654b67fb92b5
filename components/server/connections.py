"""How many connections a process can hold. Each one is an open file."""

import sys
from contextlib import suppress

MOST_CONNECTIONS = 4000
SILENCE_SECONDS = 10  # a request that stalls halfway for so long is given up
IDLE_SECONDS = 75  # longer than a proxy's, so that the proxy closes idle connections first
THREADS = 24  # more than all that may wait in a queue, so some are always free for the sliders
_OTHER_FILES = 64


def connection_limit() -> int:
    """First raises the limit on open files, if the system lets it."""
    if sys.platform == "win32":
        return 500  # what select() can watch there
    import resource

    wanted = MOST_CONNECTIONS + _OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
            soft = allowed
        allowed = soft
    return max(allowed - _OTHER_FILES, allowed // 2)
