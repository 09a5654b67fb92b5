"""Link ⇄ settings."""

import math
from urllib.parse import quote

import pytest

from components.framework.links import changed, from_link, to_link
from components.framework.parameters import Choice, Number, PerStudent
from components.views.catalog import VIEWS
from tests.support.page import opened_with

# Values that do not go with a view's other defaults.
CLASHES = {
    "weights": "above the most",
    "width": "does not cover",
    "explore": "is refused",
    "vote": "independently",
    "uncertainty": "The exact coverage needs",
}


def read(name, query):
    settings, messages = from_link(VIEWS[name], query)
    return settings.by_key, messages


@pytest.mark.parametrize(
    ("key", "spelling", "clean"),
    [
        *(
            ("c", text, 0.2)
            for text in (".2", "2E-1", "0,2", " 0.2 ", "2e−1", "+0.2", "０．２", "0.2\u00a0")
        ),
        *(("K", text, math.inf) for text in ("∞", "Inf", "infinity", " inf")),
        *(("K", text, 1000) for text in ("1,000", "1 000", "1e3", "1e 3", "1000.0")),
        ("T", "−0", 0),
        ("simulate", "FALSE", False),
        ("teacher", " ReLU", "relu"),
    ],
)
def test_spellings(key, spelling, clean):
    settings, messages = read("large-ensemble", f"utm_source=x&{key}={quote(spelling)}&fbclid")
    assert not messages
    assert repr(settings) == repr(read("large-ensemble", f"{key}={clean}")[0])
    assert settings[key] == clean


@pytest.mark.parametrize(
    "text",
    ["", "nan", "-inf", "inf", "1e999", "-1", "0.1.2", "0 2", "1_0", "0x1", "1e-30", "9" * 500],
)
def test_a_bad_value_is_named_and_the_rest_survive(text):
    settings, messages = read("large-ensemble", f"alpha=3&lambda={quote(text)}&K=4")
    assert (settings["alpha"], settings["lambda"], settings["K"]) == (3, 0.05, 4)
    assert list(messages) == ["lambda"]
    assert "lambda" in messages["lambda"] and "100" in messages["lambda"]
    assert len(messages["lambda"]) < 150


@pytest.mark.slow
@pytest.mark.parametrize("name", VIEWS)
def test_defaults_presets_and_every_stop_survive_a_link(name):
    view = VIEWS[name]
    start = from_link(view, "")[0]
    assert start == view.defaults
    tried = [
        {p.key: p.write(value) for p, value in preset.items()} for preset in view.presets.values()
    ]
    for key, kind in view.own.items():
        if isinstance(kind, Choice):
            tried += [{key: option} for option in kind.options]
        if isinstance(kind, PerStudent):
            assert list(kind.each.stops) == sorted(set(kind.each.stops))
        if isinstance(kind, Number):
            assert list(kind.stops) == sorted(set(kind.stops))
            if not kind.cap:
                tried += [{key: kind.write(stop)} for stop in kind.stops]
    for texts in tried:
        settings, messages = changed(view, start, texts)
        assert not messages or CLASHES.get(name, "nothing") in str(messages)
        assert from_link(view, to_link(view, settings)) == (settings, {})


@pytest.mark.parametrize(
    ("query", "lam", "c"),
    [
        ("lambda=0,2&c=0.1", (0, 2), (0.1, 0.1)),
        ("lambda=0.3&c=0,0.1,0.2", (0.3, 0.3, 0.3), (0, 0.1, 0.2)),
        ("lambda=0.3", (0.3,), (0.2,)),
        ("lambda=0.3&K=2", (0.3, 0.3), (0.2, 0.2)),
        ("lambda=1,2&K=7", (1, 2), (0.2, 0.2)),
    ],
)
def test_the_longest_list_sets_the_size(query, lam, c):
    settings, messages = read("builder", query)
    assert (settings["lambda"], settings["c"], settings["K"], messages) == (lam, c, len(lam), {})


def test_lists_that_do_not_fit():
    settings, messages = read("builder", "lambda=1,2,3&T=0.1,0.2")
    assert settings["lambda"] == (1, 2, 3) and "give 1 or 3" in messages["T"]
    assert "1 to 20" in read("builder", "c=" + ",".join(["0.1"] * 21))[1]["c"]


def test_parameters_that_follow_another():
    view = VIEWS["networks"]
    settings = from_link(view, "seed=7&K=30&epochs=200")[0]
    assert (settings.init_seed, settings.average, settings.epoch) == (7, 30, 200)
    later = changed(view, settings, {"seed": "8", "K": "40", "epoch": "50"})[0]
    assert (later.init_seed, later.average, later.epoch) == (7, 40, 50)
    assert changed(view, later, {"epochs": "900"})[0].epoch == 50
    assert "from 0 to 1500" in read("networks", "epoch=2000")[1]["epoch"]


def test_a_costly_combination_is_refused_with_its_reason():
    settings, messages = read("networks", "K=50&hidden=50&points=1000&epochs=5000&seed=3")
    assert "the limit is" in messages["epochs"]
    assert (settings["K"], settings["seed"]) == (50, 3)


@pytest.mark.parametrize(
    ("query", "key"),
    [
        ("pin=c%3D9", "pin"),
        ("pin=x", "pin"),
        ("controls=c,zeta", "controls"),
        ("c=" * 5000, "link"),
    ],
)
def test_presentation_keys_are_checked_too(query, key):
    assert list(read("large-ensemble", query)[1]) == [key]


@pytest.mark.parametrize(
    ("name", "query", "key", "span"),
    [
        ("networks", "K=8&average=12", "average", "from 1 to 8"),
        ("networks", "K=8&average=99", "average", "from 1 to 8"),
        ("networks", "epochs=40&epoch=x", "epoch", "from 0 to 40"),
        ("builder", "student=7", "student", "from 1 to 4"),
        ("start", "K=5&student=9", "student", "from 0 to 5"),
    ],
)
def test_a_message_gives_the_range_that_is_allowed_now(name, query, key, span):
    settings, messages = read(name, query)
    assert span in messages[key] and settings[key] == int(span.split()[-1])


def test_the_least_decay_cannot_be_above_the_most(client):
    view = VIEWS["weights"]
    settings, messages = changed(view, view.defaults, {"lambda_min": "2"})
    assert settings == view.defaults and "2, is above the most, 1" in messages["lambda_min"]
    settings, messages = read("weights", "lambda_min=2&lambda_max=0.1")
    assert (settings["lambda_min"], settings["lambda_max"], len(messages)) == (0.1, 2, 1)
    assert "lambda_min = 0.1 and lambda_max = 2" in messages["lambda_min"]
    for old_link in ("weights.csv?lambda_min=2", "builder.csv?student=7"):
        assert client.get(f"/export/{old_link}&simulate=off").status_code == 200


def test_a_key_of_another_view_is_named(client):
    query = "hidden=3&utm_source=mail&simulate=off"
    (message,) = opened_with(client, "weights", query)[1].values()
    assert "no setting hidden" in message and "/networks" in message
    assert client.get(f"/export/weights.csv?{query}").headers["X-Ignored-Keys"] == "hidden"


def test_the_longest_qr_code(client):
    reply = client.get("/qr.svg", query_string={"link": "http://localhost/?".ljust(2000, "x")})
    assert (reply.status_code, reply.mimetype) == (200, "image/svg+xml") and "<svg" in reply.text
