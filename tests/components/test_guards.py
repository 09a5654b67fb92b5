"""A browser's values cannot be trusted: no payload may crash the server or come back as markup."""

import base64
import json
from urllib.parse import urlencode

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from components.server.runs import Runs
from components.views.catalog import VIEWS
from tests.support.channels import ask, envelope, opened, set_to

MARKUP = "<script>alert(1)</script>"
NASTY = [
    "nan",
    "inf",
    "-inf",
    "1e999",
    "",
    "0",
    "1",
    "0.5",
    "3",
    "1,2",
    "1," * 3000,
    MARKUP,
    "\ud800",
    "\0",
]
KEYS = sorted({key for view in VIEWS.values() for key in view.parameters})

anything = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(NASTY)
    | st.just([0] * 9999),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3)
    ),
    max_leaves=5,
)
texts = st.dictionaries(
    st.sampled_from(KEYS), st.sampled_from(NASTY) | st.text(max_size=6), max_size=8
)
queries = texts.map(lambda pairs: urlencode(pairs, errors="surrogatepass"))
names = st.sampled_from(list(VIEWS))
quick = settings(max_examples=200, suppress_health_check=list(HealthCheck))


def assert_calm(reply, caplog):
    assert reply.status_code < 500 and not caplog.records, caplog.text
    assert "Traceback" not in reply.text
    assert MARKUP not in reply.text or reply.mimetype == "text/plain"


def post(client, channel, request):
    body = envelope(channel, request)
    return client.post(f"/api/{channel}", data=json.dumps(body), content_type="application/json")


@pytest.mark.slow
@quick
@given(name=names, query=queries)
def test_links(client, caplog, name, query):
    assert_calm(client.get(f"/{name}?{query}"), caplog)
    assert_calm(client.get(f"/export/{name}.py?{query}"), caplog)
    assert_calm(client.get(f"/qr.svg?link=http://{query}"), caplog)
    reply = post(client, "open", {"path": name, "query": query})
    assert_calm(reply, caplog)
    assert opened(reply.data)["reply"]["state"]


@quick
@given(name=names, changes=texts)
def test_changes(client, caplog, name, changes):
    changes = {key: text for key, text in changes.items() if key in VIEWS[name].parameters}
    reply = post(client, "update", {"view": name, "link": "", "intents": set_to(changes)})
    assert_calm(reply, caplog)
    assert ask(client, "open", path=name, query=opened(reply.data)["reply"]["link"])["state"]


GOOD = [
    ("open", {"path": "weights", "query": ""}),
    ("open", {"path": "explore", "query": "", "via": "inherit",
              "remembered": {"task.alpha": "2", "students.K": "inf", "task.teacher": "sign"}}),
    ("update", {"view": "builder", "link": "",
                "hidden_students": [{"lambda": "1", "T": "0", "c": "0"}],
                "intents": [{"type": "set", "key": "K", "text": "6"},
                            {"type": "set", "key": "c", "text": "0.1", "student": 1},
                            {"type": "remove-student", "student": 2}]}),
    ("update", {"view": "large-ensemble", "link": "",
                "intents": [{"type": "advance", "key": "seed"}, {"type": "run", "command": "best"},
                            {"type": "preset", "name": "What if they do not overfit? (Fig. 1b)"},
                            {"type": "pin"}]}),
    ("update", {"view": "data", "link": "", "attachment": {"rows": 40, "curves": "", "target": "y"},
                "intents": [{"type": "reset"}]}),
    ("ahead", {"view": "builder", "link": "", "key": "c", "student": 1, "stops": ["0.1", "0.2"]}),
    ("work", {"view": "xor", "link": "K=2&epochs=2", "job": "training", "pinned": False,
              "progress": {"position": 1, "data": "", "single": True}}),
    ("table", {"link": "", "task": "read",
               "holds": "forecast", "source": {"file": "YSxi", "filename": "a.csv",
                          "decimal": "auto", "target": None, "ignore": ["a"], "sheet": None,
                          "header_row": 1, "missing": ["-9"], "numbers": ["a"], "group": "a"}}),
    ("table", {"link": "", "task": "read",
               "source": {"more_files": [], "target": None, "ignore": [], "not_missing": ["NA"]}}),
]  # fmt: skip


def places(value):
    """Every (container, key) inside `value`."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.slow
@settings(quick, max_examples=900)
@given(good=st.sampled_from(GOOD), pick=st.integers(0, 99), junk=anything)
def test_any_field_of_any_request(client, caplog, good, pick, junk):
    body = json.loads(json.dumps(envelope(*good)))
    spots = list(places(body))
    container, key = spots[pick % len(spots)]
    container[key] = junk
    assert_calm(post(client, good[0], body), caplog)


@pytest.mark.slow
@pytest.mark.parametrize("fill", [0, -1, 1e30, -1e30, np.nan, np.inf])
@pytest.mark.parametrize(
    "name", ["large-ensemble", "simulator", "networks", "xor", "forests", "claims"]
)
def test_forged_progress_harms_no_one_else(client, caplog, monkeypatch, name, fill):
    def forget():
        """A worker that has the step itself would not read the browser's numbers."""
        monkeypatch.setattr(client.application.extensions["services"], "runs", Runs())

    for job in VIEWS[name].jobs:
        forget()
        request = {"view": name, "job": job.name, "link": "K=3&epochs=900&trials=12&N=10"}
        if progress := ask(client, "work", **request)["progress"]:
            honest = ask(client, "work", **request, progress=progress)
            values = np.frombuffer(
                base64.b64decode(progress["data"]), "<f4" if progress["single"] else "<f8"
            )
            forged = progress | {"data": base64.b64encode(np.full_like(values, fill)).decode()}
            forget()
            assert_calm(post(client, "work", request | {"progress": forged}), caplog)
            again = ask(client, "work", **request, progress=progress)
            if name == "claims":  # its steps also take the runs that the process has made since
                rows = [base64.b64decode(one["progress"]["data"]) for one in (again, honest)]
                assert rows[0].startswith(rows[1])
            else:
                assert again == honest


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[" * 100_000, b"\xff\xfe", b"1" * 9000, b"null", b"[1]"]
)
def test_bodies_that_are_no_callback(client, body):
    assert client.post("/api/update", data=body, content_type="application/json").status_code == 400


@pytest.mark.parametrize("body", [{}, {"services": 1, "channel": "table", "self": 2}])
def test_any_object_gets_an_answer_that_names_a_missing_field(client, body):
    assert "view is invalid" in client.post("/api/update", json=body).json["error"]


def test_callbacks_have_one_way_in(client, caplog):
    assert_calm(reply := client.post("/_dash-update-component", json={"output": 1}), caplog)
    assert reply.status_code == 404


@pytest.mark.parametrize(
    "path",
    [
        "/_dash-component-suites/dash/x.js",
        "/_dash-component-suites/os/y",
        "/static/0/../app.py",
        "/assets/x",
        f"/{MARKUP}",
    ],
)
def test_paths_that_do_not_exist(client, caplog, path):
    assert_calm(reply := client.get(path), caplog)
    assert reply.status_code == 404


def test_the_policy_allows_only_us_and_permits_embedding(client):
    headers = client.get("/weights").headers
    policy = headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'self'") and "http" not in policy and "*" not in policy
    assert "unsafe-eval" not in policy and "frame-ancestors" not in policy
    assert "X-Frame-Options" not in headers
    assert "_dash-" not in client.get("/").text  # no renderer, and so none of its developer tools


def test_static_files_are_compressed_and_cached_for_good(client):
    addresses = [part.split('"')[0] for part in client.get("/").text.split(' src="')[1:]]
    assert any("plotly.js" in address for address in addresses)
    for address in addresses:
        headers = client.get(address, headers={"Accept-Encoding": "gzip"}).headers
        assert "immutable" in headers["Cache-Control"] and headers["Content-Encoding"] == "gzip"
    body = envelope("update", {"view": "weights", "link": ""})
    assert (
        client.post("/api/update", json=body, headers={"Accept-Encoding": "br"}).content_encoding
        == "br"
    )
