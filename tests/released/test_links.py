"""Routes, and each view's query keys with their defaults, ranges and choices."""

from urllib.parse import parse_qsl, urlencode

import pytest

from tests.released.records import assert_settings, recorded
from tests.support.page import opened_with

LINKS = recorded("links")
VIEWS, EVERYWHERE = LINKS["views"], LINKS["any view"]


def defaults(path):
    return {key: entry["default"] for key, entry in VIEWS[path].items()}


def assert_opens(client, path, query, expected):
    values, messages = opened_with(client, path, query)
    assert not messages, query
    assert_settings(values, expected)


@pytest.mark.parametrize("path", VIEWS)
def test_defaults(client, path):
    assert client.get(path).status_code == 200
    assert_opens(client, path, "", defaults(path) | EVERYWHERE["defaults"])


def test_the_front_page_is_start(client):
    assert client.get("/").status_code == 200
    assert_opens(client, "/", "", defaults("/start"))


@pytest.mark.slow
@pytest.mark.parametrize(("path", "key"), [(path, key) for path in VIEWS for key in VIEWS[path]])
def test_range_ends_and_choices(client, path, key):
    entry = VIEWS[path][key]
    for text in entry["accepts"]:
        if text != entry["default"]:
            settings = entry.get("with", {}) | {key: text}
            assert_opens(client, path, urlencode(settings), {key: text})


@pytest.mark.parametrize("path", VIEWS)
def test_keys_of_any_view(client, path):
    links = [dict(parse_qsl(query)) for query in EVERYWHERE["accepts"]]
    if own := list(defaults(path).items())[:2]:
        links[0] |= {"controls": ",".join(dict(own)), "pin": urlencode(own)}
    for settings in links:
        assert_opens(client, path, urlencode(settings), settings)


@pytest.mark.parametrize("link", LINKS["meanings"])
def test_meaning(client, link):
    path, _, query = link.partition("?")
    assert_opens(client, path, query, LINKS["meanings"][link])


def test_a_reversed_range_is_sorted(client):
    values, _ = opened_with(client, "/weights", "lambda_min=2&lambda_max=0.1")
    assert_settings(values, {"lambda_min": "0.1", "lambda_max": "2"})


@pytest.mark.parametrize("path", [path for path in VIEWS if VIEWS[path]])
def test_bad_values_get_messages_and_defaults_and_the_rest_survives(client, path):
    query = urlencode(dict.fromkeys(VIEWS[path], "nonsense") | {"logy": "on"})
    values, messages = opened_with(client, path, query)
    assert messages.keys() == VIEWS[path].keys()
    assert_settings(values, defaults(path) | {"logy": "on"})


def test_the_longest_link(client):
    assert_opens(client, "/start", "c=0.25&unknown=".ljust(8000, "x"), {"c": "0.25"})


def test_pages_can_be_embedded(client):
    headers = client.get("/start?mode=embed").headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "X-Frame-Options" not in headers
    assert "frame-ancestors" not in policy or "frame-ancestors *" in policy
