"""Stored links in an old form open as they always did."""

import pytest

from components.framework.links import from_link, from_pin
from components.views.catalog import VIEWS
from tests.support.channels import ask

BUILDER = VIEWS["builder"]


@pytest.mark.parametrize("read", [from_link, from_pin])
@pytest.mark.parametrize(
    ("query", "features"),
    [("features=0,5", (0.5,) * 4), ("features=1,0", (1,) * 4), ("features=1,1", (1, 1))],
)
def test_a_comma_is_a_decimal_comma_only_where_it_makes_no_list(read, query, features):
    settings, messages = read(BUILDER, query)
    assert (settings.by_key["features"], messages) == (features, {})


@pytest.mark.parametrize("query", ["features=1,5", "T=5,20"])
def test_a_bad_list_is_still_refused(query):
    settings, messages = from_link(BUILDER, query)
    assert settings == BUILDER.defaults and [*messages] == [query.partition("=")[0]]


@pytest.mark.parametrize("lesson", ["quick", "Tour"])
@pytest.mark.parametrize("name", VIEWS)
def test_the_first_two_lessons_show_the_view_in_the_path_at_its_defaults(client, name, lesson):
    view = VIEWS[name]
    page = ask(client, "open", path=name, query=f"lesson={lesson}&step=1")
    assert (page["view"]["name"], page["lesson"]["number"]) == (name, 1)
    defaults = {key: p.write(view.defaults[p]) for key, p in view.own.items()}
    assert defaults.items() <= page["state"]["values"].items() and not page["state"]["messages"]


@pytest.mark.parametrize(("path", "lesson"), [("", "tour"), ("weights", "exercises")])
def test_a_short_link_leads_to_the_view_of_its_step(client, path, lesson):
    assert ask(client, "open", path=path, query=f"lesson={lesson}")["view"]["name"] != "weights"
