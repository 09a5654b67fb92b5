"""Files that need no server: what they hold, their limits, their routes and their command."""

import base64
import json
import re
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components import cli
from components.framework.links import from_link
from components.framework.parameters import BadValue
from components.lessons.file import read_lesson
from components.lessons.lesson import MAX_BYTES
from components.lessons.library import Library
from components.offline import document
from components.offline.budget import Limits
from components.offline.files import LESSON_LIMITS, VIEW_LIMITS, lesson_file, view_file
from components.offline.sliders import shared_out, thinned
from components.server.factory import create_app
from components.server.services import Services
from components.ui.assets import ASSETS
from components.views.catalog import VIEWS
from components.views.claims.network_claims import measure
from tests.support.channels import ask, set_to
from tests.support.offline import pages_in, snapshots_in, stops_in
from tests.support.work import no_room_for_files

QUICK = replace(VIEW_LIMITS, seconds=0)  # each slider keeps only its ends and its opening value
SMALL = {"networks": "epochs=20&K=3", "xor": "epochs=20", "simulator": "trials=2&N=10"}
MARKUP = "</script><!--<script>alert(1)</script>"
LESSON = f"""format = 1
title = "{MARKUP}"

[[step]]
title = "{MARKUP}"
link = "xor?K=2&epochs=3"
says = "{{{{K}}}} networks. {MARKUP}"
controls = ["seed"]
"""
STILL = """format = 1
title = "Week 9"

[[step]]
title = "No sliders"
link = "large-ensemble?simulate=off"
controls = []
"""

pytestmark = pytest.mark.usefixtures("client")  # Dash's layouts need an application


def export(name, query, controls="", limits=QUICK):
    view = VIEWS[name]
    return view_file(view, from_link(view, query)[0], controls, limits)


@pytest.mark.slow
@pytest.mark.parametrize("name", VIEWS)
def test_every_view_exports_with_a_slider_that_does_something(name, monkeypatch):
    early_run = cache(lambda: measure(1))  # in place of the ledger's 48
    monkeypatch.setattr("components.views.claims.measure", lambda _: early_run())
    view = VIEWS[name]
    (page,) = pages_in(export(name, SMALL.get(name, "")).html)
    assert len(page["view"]["controls"]) == bool(view.main)
    scenes = {json.dumps([one["scene"], one["jobs"]]) for one in snapshots_in(page)}
    assert len(scenes) == len(page["positions"]) > bool(view.main)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "query", "controls"),
    [
        ("large-ensemble", "c=0.2687&trials=2&pin=lambda%3D0.3", "c,K"),
        ("networks", "epochs=40&epoch=22&K=3", "epoch,average"),
        ("networks", "epochs=5&K=4&hidden=1", "average,K"),
        ("builder", "", "K"),
    ],
)
def test_snapshots_are_what_the_live_page_ends_up_with(client, name, query, controls):
    (page,) = pages_in(export(name, query, controls, replace(QUICK, seconds=0.4)).html)
    assert len(page["positions"]) >= 3
    for texts, stored in list(zip(page["positions"], snapshots_in(page), strict=True))[::2]:
        moves = set_to(dict(sorted(texts.items())))
        live = ask(client, "update", view=name, link=f"{query}&mode=present", intents=moves)
        assert not live["messages"]
        assert {
            key: live[key] for key in ("link", "values", "students", "scene")
        }.items() <= stored.items()
        for order, (_, scene) in zip(live["jobs"], stored["jobs"], strict=True):
            assert scene or not order["essential"]
            step = {"done": not scene, "progress": None, "scene": None}
            while not step["done"]:
                step = ask(client, "work", view=name, progress=step["progress"], **order)
            assert step["scene"] == scene


@pytest.mark.slow
def test_markers_stay_only_where_they_hold():
    limits = replace(QUICK, seconds=1)
    (page,) = pages_in(export("large-ensemble", "trials=20", "c,lambda", limits).html)
    marked = [bool(one["jobs"][0][1]) for one in snapshots_in(page)]
    assert marked == [texts["lambda"] == "0.05" for texts in page["positions"]]
    assert page["left_out"]["simulation"].endswith("only at λ = 0.05.")


def test_a_file_is_coarsened_to_its_size_and_says_so():
    roomy, tight = (export("landscape", "K=12", "K", Limits(n, 1, 20)) for n in (5e6, 1.5e6))
    assert len(tight.html) <= 1.5e6 < len(roomy.html) <= 5e6
    (whole,), (page,) = pages_in(roomy.html), pages_in(tight.html)
    kept = stops_in(page)["K"]
    assert len(stops_in(whole)["K"]) == 55 and not roomy.coarsened
    assert f"{len(kept)} of its 55" in tight.coarsened and tight.coarsened in page["notes"]
    assert {"1", "12", "inf"} < {*kept} and page["positions"][page["opening"]] == {"K": "12"}
    assert "σ²\xa0=\xa00.2" in page["notes"][0] and "K" not in page["notes"][0]
    assert tight == export("landscape", "K=12", "K", Limits(1.5e6, 1, 20))
    with pytest.raises(BadValue, match=r"limit is 0\.5 MB"):
        export("landscape", "", "K", Limits(5e5, 0, 20))


@given(st.integers(1, 60), st.integers(0, 59), st.lists(st.integers(0, 70), max_size=4))
def test_thinned_stops_keep_the_opening_value_and_the_ends(count, own, ticks):
    kept = thinned(range(60), count, own, ticks)
    assert len(kept) == count and own in kept and (count < 3 or {0, 59} <= {*kept})


@given(st.integers(1, 3000), st.lists(st.integers(1, 120), min_size=2, max_size=2))
def test_two_sliders_share_the_positions(positions, lengths):
    first, second = shared_out(positions, lengths)
    assert 1 <= first <= lengths[0] and 1 <= second <= lengths[1]
    assert min(positions, lengths[0] * lengths[1]) / 2 <= first * second <= positions


@pytest.mark.slow
def test_a_step_gets_its_first_two_sliders_and_the_lesson_its_size():
    steps = [
        'link = "start"\ncontrols = ["seed", "K", "learner", "c", "lambda"]',
        'link = "weights"',
        'link = "xor?epochs=9"\ncontrols = ["K"]\naction = "play"',
        'link = "start"\ncontrols = []',
    ]
    text = 'format = 1\ntitle = "T"' + "".join(f'\n[[step]]\ntitle = "S"\n{one}' for one in steps)
    html = lesson_file("t", read_lesson(text.encode()), "", Limits(1.4e6, 2, 20)).html
    *pages, finish = pages_in(html)
    assert [[*stops_in(page)] for page in pages] == [["K", "c"], ["sigma2"], ["epoch", "K"], []]
    assert not stops_in(finish)
    assert len(html) <= 1.4e6
    assert (VIEW_LIMITS.bytes, LESSON_LIMITS.bytes) == (5e6, 20e6)


@pytest.mark.parametrize(
    ("address", "status", "cause"),
    [
        ("weights.html?controls=c,T,K", 400, "at most 2 sliders"),
        ("weights.html?controls=seed", 400, "“seed”, which is no slider"),
        ("weights.html?controls=c,nothing", 400, "“nothing”, which is no slider"),
        ("builder.html?controls=lambda", 400, "one for each student"),
        ("explore.html?tune=lambda&controls=lambda", 400, "no effect"),
        ("weights.html?T=hot", 400, "(T) must be"),
        ("networks.html?K=50&hidden=50&epochs=5000&points=400", 400, "the limit is"),
        ("nothing.html", 404, "large-ensemble"),
        ("lessons.html", 400, "tour"),
        ("lessons.html?lesson=week9", 404, "no lesson “week9”"),
    ],
)
def test_a_refusal_names_its_cause(client, address, status, cause):
    reply = client.get(f"/export/{address}")
    assert (reply.status_code, reply.mimetype) == (status, "text/plain") and cause in reply.text


def test_a_posted_lesson_stays_text(client):
    reply = client.post("/export/lessons.html", data=LESSON.encode("utf-16"))
    assert reply.status_code == 200 and "attachment" in reply.headers["Content-Disposition"]
    assert "<!--" not in reply.text and "<script>alert" not in reply.text
    assert pages_in(reply.data)[0]["lesson"]["says"] == f"2 networks. {MARKUP}"


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (LESSON.replace("K=2", "K=0"), 400, "Step 1, link"),
        (LESSON.replace("{{K}}", "{{luck}}"), 400, "Step 1, says"),
        (LESSON + '[[step]]\ntitle = "S"\nlink = "networks"\n' * 50, 400, "Split the lesson"),
        (LESSON + "#" * MAX_BYTES, 413, "100,000 bytes"),
    ],
    ids=["link", "readout", "slow", "large"],
)
def test_a_posted_lesson_is_refused_by_its_cause(client, body, status, cause):
    reply = client.post("/export/lessons.html", data=body)
    assert (reply.status_code, reply.mimetype) == (status, "text/plain") and cause in reply.text


@pytest.mark.slow
def test_the_server_and_the_command_write_the_same_file(tmp_path, monkeypatch, capsys):
    (tmp_path / "week9.toml").write_text(LESSON, "utf-8")
    services = Services(lessons=Library(tmp_path))
    client = create_app(services).server.test_client()
    with no_room_for_files(services):
        assert client.get("/export/lessons.html?lesson=week9").status_code == 503
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("components.cli.export.tune_process", lambda: None)
    assert cli.main(["export", "week9", "--lessons", "."]) == 0
    served = client.get("/export/lessons.html?lesson=week9").data
    assert (tmp_path / "week9.html").read_bytes() == served
    assert cli.main(["export", "week9.toml", "-o", "own.html"]) == 0
    assert pages_in((tmp_path / "own.html").read_bytes())[0]["lesson"]["lesson"] == MARKUP
    for bad in (["week8.toml"], ["week8"], ["week9.toml", "-o", "week9.toml"]):
        assert cli.main(["export", *bad]) == 1
        assert bad[0] in capsys.readouterr().err
    assert (tmp_path / "week9.toml").read_text("utf-8") == LESSON


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working directory, with a lesson in a folder of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("components.cli.export.tune_process", lambda: None)
    (tmp_path / "les").mkdir()
    (tmp_path / "les/week9.toml").write_text(STILL, "utf-8")
    return tmp_path


def test_the_command_replaces_no_other_file(client, folder, capsys):
    others = {
        "les/week9.toml": STILL.encode(),
        "week9.html": b"<!DOCTYPE html><p>My notes",
        "view.html": client.get("/export/large-ensemble.html?controls=none&simulate=off").data,
        "damaged.html": b'<script type="text/plain" class="packed-page">H4sIAAAA</script>',
    }
    assert pages_in(others["view.html"])
    for name, content in others.items():
        (folder / name).write_bytes(content)
        output = [] if name == "week9.html" else ["-o", name]
        assert cli.main(["export", "week9", "--lessons", "les", *output]) == 1
        assert f"{name} exists and is not an exported lesson" in capsys.readouterr().err
        assert (folder / name).read_bytes() == content


def test_the_command_spares_a_file_that_comes_while_it_works(folder, monkeypatch):
    notes = folder / "week9.html"
    monkeypatch.setattr("components.cli.export.tune_process", lambda: notes.write_text("My notes"))
    assert cli.main(["export", "les/week9.toml"]) == 1
    assert notes.read_text() == "My notes"


def test_the_command_replaces_an_empty_file_and_its_earlier_output(folder):
    (folder / "week9.html").touch()
    for title in ("Bagging", "Boosting"):
        (folder / "les/week9.toml").write_text(STILL.replace("Week 9", title), "utf-8")
        assert cli.main(["export", "les/week9.toml"]) == 0
        assert pages_in((folder / "week9.html").read_bytes())[0]["lesson"]["lesson"] == title


@pytest.mark.parametrize(
    ("keys", "has_font"),
    [
        ("markdown = true\nasks = 'Which?'\nchoices = ['None', '$x$']", True),
        ("markdown = true\nsays = '`$x$` costs *$5*'", False),
        ("says = '$x$'", False),
    ],
)
def test_only_a_file_with_a_formula_holds_their_font(keys, has_font):
    lesson = read_lesson(f"format = 1\ntitle = 'T'\n[[step]]\ntitle = 'S'\n{keys}".encode())
    font = base64.b64encode((ASSETS / "vendor/lesson-maths.woff2").read_bytes())
    assert (font in lesson_file("link", lesson).html) == has_font


def test_a_files_scripts_name_only_each_other():
    modules = document.modules()
    assert not {"main.js", "core/session.js", "core/address.js"} & modules.keys()
    for name, text in modules.items():
        code = re.sub(r"/\*\*.*?\*/", "", text, flags=re.DOTALL)
        assert {*re.findall(r'\b(?:from|import) ?\(?["`]([^"`]+\.js)', code)} <= modules.keys(), (
            name
        )
