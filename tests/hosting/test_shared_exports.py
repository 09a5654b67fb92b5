"""More people than a server has threads ask for one file at once."""

import asyncio
import gzip
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import aiohttp
import pytest

from components.server.connections import THREADS
from tests.support.channels import envelope, opened, set_to
from tests.support.servers import command_server, procfile_server

LESSON = b"""format = 1
title = "Week 9"

[[step]]
title = "Networks"
link = "networks?K=30&epochs=3000&controls=none"
says = "Their average is smoother."
"""
POLLING = {"Prefer": "respond-async"}


async def ask(url, body, headers):
    """On a connection of its own, so that any worker may get it. Only polling is ever repeated."""
    async with aiohttp.ClientSession(auto_decompress=False, headers=headers) as session:
        reply = await session.request("POST" if body else "GET", url, data=body)
        content = await reply.read()
    assert reply.headers.get("Content-Encoding", "identity") in headers["Accept-Encoding"]
    zipped = reply.headers.get("Content-Encoding") == "gzip"
    return reply.status, gzip.decompress(content) if zipped else content


async def crowd(site, path, body):
    url, plain, browser = site + path, {"Accept-Encoding": "identity"}, {"Accept-Encoding": "gzip"}

    async def poll():
        while (reply := await ask(url, body, plain | POLLING))[0] == 202:
            await asyncio.sleep(0.3)
        return reply

    linked = [ask(url, body, headers) for headers in [plain, browser] * (THREADS + 5)]
    waiting = [*map(asyncio.create_task, [*linked, *(poll() for _ in range(10))])]
    assert (await ask(url, body, plain | POLLING))[0] == 202
    move = envelope("update", {"view": "weights", "link": "", "intents": set_to({"T": "0.3"})})
    async with aiohttp.ClientSession() as session:
        moved = opened(await (await session.post(f"{site}api/update", json=move)).read())
    assert moved["reply"]["scene"] and not any(one.done() for one in waiting)
    replies = await asyncio.gather(*waiting)
    return replies + [await ask(url, body, plain | POLLING) for _ in range(8)]


@pytest.mark.parametrize(
    ("server", "path", "body", "start"),
    [
        (procfile_server, "export/lessons.html", LESSON, b"<!DOCTYPE html>"),
        (command_server, "export/networks.csv?K=50&epochs=5000", None, b"panel,series,"),
    ],
    ids=["gunicorn", "command"],
)
def test_all_get_the_file_while_sliders_work_and_nothing_is_left(server, path, body, start):
    # Playwright keeps an event loop running in this thread once a test has used it.
    with server() as site, ThreadPoolExecutor(1) as thread:
        ((status, file),) = {*thread.submit(asyncio.run, crowd(site.url, path, body)).result()}
        assert status == 200 and file.startswith(start) and len(file) > 10_000
        assert any(Path(site.temporary).glob("ensemble-lab-*/*"))
        site.process.terminate()
        site.process.wait(30)
        assert not any(Path(site.temporary).glob("ensemble-lab-*"))
        assert "Traceback" not in site.log()
