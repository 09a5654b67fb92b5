"""Which of a user's settings follow them to another view."""

from urllib.parse import parse_qsl

from components.views.catalog import VIEWS
from tests.support.channels import ask, set_to

RESET = {"type": "reset"}


class Visitor:
    """Remembers what the browser would."""

    def __init__(self, client, address):
        self.client, self.remembered = client, {}
        self.open(address, "address")

    def _note(self, state):
        self.state = state
        amended = self.remembered | state["amendments"]
        self.remembered = {meaning: text for meaning, text in amended.items() if text is not None}
        return self

    def open(self, address, via="inherit"):
        self.view, _, query = address.partition("?")
        request = {"path": self.view, "query": query, "via": via, "remembered": self.remembered}
        reply = ask(self.client, "open", **request)
        self.inherited = reply["inherited"]
        assert not reply["state"]["messages"]
        return self._note(reply["state"])

    def do(self, *intents):
        request = {"view": self.view, "link": self.state["link"], "intents": intents}
        return self._note(ask(self.client, "update", **request))

    def set(self, **texts):
        return self.do(*set_to(texts))

    def brings_to(self, name):
        """How the view's link differs from that of a visitor who has changed nothing."""
        plain = ask(self.client, "open", path=name, query="")["state"]["link"]
        found = dict(set(parse_qsl(self.open(name).state["link"])) - set(parse_qsl(plain)))
        assert {one["key"] for one in self.inherited} == found.keys() - {
            "init_seed",
            "tree_seed",
        }
        return found


def preset(view, number):
    return {"type": "preset", "name": list(VIEWS[view].presets)[number]}


def test_changes_outlast_views_that_lack_or_refuse_them(client):
    changes = {"alpha": "2", "lambda": "0.3", "K": "200"}
    user = Visitor(client, "large-ensemble").set(**changes)
    assert user.brings_to("weights") == {"alpha": "2"}  # it has no λ, and at most 50 students
    assert user.brings_to("builder") == {"alpha": "2"}
    assert [user.brings_to(name) for name in ("start", "networks", "xor", "data")] == [{}] * 4
    assert user.brings_to("landscape") == changes
    assert [inherited["label"] for inherited in user.inherited] == ["α = 2", "λ = 0.3", "K = 200"]


def test_a_key_that_is_only_spelled_alike_stays_at_home(client):
    for name in ("start?c=0.5", "networks", "builder", "data"):
        user = Visitor(client, name).set(**{"lambda": "0.03", "K": "3", "c": "0.4", "seed": "4"})
        assert user.brings_to("large-ensemble") == {}


def test_networks_and_forests_get_the_same_points(client):
    user = Visitor(client, "networks").set(dataset="moons", seed="3", hidden="5")
    user.do({"type": "edit-point", "action": "flip", "point": 7})
    same = {"dataset": "moons", "seed": "3", "edits": "flip7"}
    assert user.brings_to("forests").items() >= same.items()
    assert user.inherited[-1]["label"] == "1 edit to the points"
    assert user.do(preset("forests", 1)).brings_to("networks").items() >= {("edits", "flip7")}


def test_only_what_the_user_changed_follows(client):
    def after(*intents):
        return Visitor(client, "weights").do(*intents).brings_to("landscape")

    mine, theirs = set_to({"T": "0.4"}), preset("weights", 2)  # Fig. 3c, with c = 0
    assert after() == after(theirs) == after(*mine, theirs) == after(*mine, RESET) == {}
    assert after(theirs, *mine) == {"T": "0.4"}
    assert after(*mine, *set_to({"T": "0.1"})) == after(*set_to({"T": "-1"})) == {}


def test_a_link_means_what_it_says_and_only_the_users_own_is_adopted(client):
    user = Visitor(client, "large-ensemble").set(alpha="2", K="3")
    assert user.open("weights?sigma2=0.7&K=3", "link").state["values"]["alpha"] == "1"
    assert user.brings_to("landscape") == {"K": "3"}
    reloaded = Visitor(client, "weights?T=0&c=0&alpha=2")  # Fig. 3c with more data
    assert reloaded.brings_to("learning-noise") == {"alpha": "2"}
    assert Visitor(client, "weights?alpha=2&lesson=tour").brings_to("landscape") == {}


def test_a_refused_combination_is_left_behind_and_what_came_can_be_dropped(client):
    user = Visitor(client, "forests").set(K="10", points="1000")
    user.remembered["plane.K"] = "100"  # too many trees for so many points
    assert len(user.brings_to("forests")) == 1
    user.remembered["plane.K"] = "10"
    assert user.brings_to("forests") == {"K": "10", "points": "1000"}
    user.set(**{inherited["key"]: inherited["usual"] for inherited in reversed(user.inherited)})
    assert not user.state["messages"] and not user.remembered


def test_each_shared_key_is_of_one_kind_on_several_views():
    declared = [view.shares.items() for view in VIEWS.values()]
    for subject, key in {(name, key) for one in declared for name, keys in one for key in keys}:
        having = [v for v in VIEWS.values() if v.shared_names.get(key) == f"{subject}.{key}"]
        assert len(having) > 1 and len({type(view.own[key]) for view in having}) == 1, key
