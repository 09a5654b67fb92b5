"""Requests past each limit, against a server that has little memory and processor time."""

import base64
import http.client
import io
import json
import sys
import zipfile

import pytest

from tests.support.channels import envelope, opened
from tests.support.servers import procfile_server

# Doing any of this work instead of refusing it would exceed one of the caps, and end the worker.
CAPS = "ulimit -t 30; export OPENBLAS_NUM_THREADS=1 MALLOC_ARENA_MAX=2; "
CAPS += "ulimit -v 1000000; " if sys.platform == "linux" else ""


@pytest.fixture(scope="module")
def send():
    with procfile_server(1, before=CAPS) as server:

        def request(path, body=None, length=None):
            connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
            headers = {"Content-Type": "application/json"} | (
                {"Content-Length": length} if length else {}
            )
            connection.request("GET" if body is None else "POST", path, body, headers)
            reply = connection.getresponse()
            answer = reply.status, reply.read().decode()
            connection.close()
            return answer

        yield request
        assert server.log().count("Booting worker") == 1 and "Traceback" not in server.log()


def call(send, channel, **request):
    return send(f"/api/{channel}", json.dumps(envelope(channel, request)))


@pytest.mark.parametrize(
    ("view", "query", "cause"),
    [
        ("large-ensemble", "N=1000000", "(N) must be a whole number from 2 to 1000"),
        ("large-ensemble", "trials=1e9", "(trials)"),
        ("weights", "K=100000", "(K)"),
        ("builder", "lambda=" + "1," * 3000 + "1", "1 to 20"),
        ("networks", "K=5000", "(K)"),
        ("networks", "epochs=1e8", "(epochs)"),
        ("networks", "K=50&hidden=50&points=1000&epochs=5000", "the limit is"),
        ("xor", "K=1e7", "(K)"),
        ("weights", "x=" + "1" * 8050, "the limit is 8,000"),
    ],
    ids=lambda value: value[:20],
)
def test_sizes_in_exports_and_callbacks(send, view, query, cause):
    status, text = send(f"/export/{view}.csv?{query}")
    assert status == 400 and cause in text
    job = "training" if view in ("networks", "xor") else "simulation"
    assert cause in opened(call(send, "work", view=view, link=query, job=job)[1])["error"]


def test_allowed_values_whose_product_is_too_large(send):
    query = "N=1000&alpha=100&K=1000&trials=5000"
    assert "Too large" in call(send, "work", view="large-ensemble", link=query, job="simulation")[1]
    status, text = send(f"/export/large-ensemble.csv?{query}")
    assert status == 200 and "simulation" not in text


def test_bodies(send):
    assert call(send, "update", view="weights", link="x" * 2_000_000)[0] == 413
    status, text = send("/api/table", b"", length="2000000000")
    assert status == 413 and "limit" in text


def test_a_workbook_that_unpacks_to_far_more(send):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("xl/workbook.xml", "")  # an archive of one file is a compressed table
        with book.open("xl/worksheets/sheet1.xml", "w") as sheet:
            for _ in range(1200):
                sheet.write(b" " * 1_000_000)
    file = base64.b64encode(packed.getvalue()).decode()
    reply = call(send, "table", link="", task="read", source={"file": file, "filename": "a.xlsx"})
    assert "unpack" in opened(reply[1])["reply"]["refusal"]
