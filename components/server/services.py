"""What one application's requests share."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar, cast

import orjson

from components.jobs.scheduler import in_background, on_pause
from components.lessons.library import Library
from components.server.made_files import MadeFiles
from components.server.runs import Runs
from components.server.table_process import TableProcess
from components.server.traffic import Traffic
from components.server.workers import TABLES, Limit, Make, Worker

T = TypeVar("T")


class Services:
    def __init__(self, *, debug: bool = False, lessons: Library | None = None) -> None:
        self.debug, self.lessons = debug, lessons or Library.at()
        self.traffic = traffic = Traffic()
        self.interactive = Worker(5_000_000)
        self.background = Worker(2_000_000, lambda: on_pause.set(traffic.pause))
        self.runs = Runs()
        self.files = MadeFiles(self.background)
        self.tables, self.table_process = Worker(0), TableProcess()

    def run_table(
        self,
        key: Hashable,
        work: Make,
        limit: Limit = TABLES,
        on_sent: Callable[[], None] | None = None,
    ) -> bytes:
        """Work on a user's table, which goes on between requests. It must be fit to pickle."""
        whole = partial(in_background, self.table_process.run, work, on_sent)
        return self.tables.run_long(key, whole, limit, cache=False)


def to_json(reply: object) -> bytes:
    json = orjson.dumps(reply, lambda part: part.to_plotly_json(), orjson.OPT_SERIALIZE_NUMPY)
    return json.replace(b"<", rb"\u003c")  # so that a user's text is never taken for markup


def already_json(kind: type[T], json: bytes) -> T:
    """Stands in for the `kind` that `json` holds, unparsed. It is only good for `to_json`."""
    return cast(T, orjson.Fragment(json))
