"""Mistakes, votes, log loss and calibration on /networks and /forests, against scikit-learn."""

import csv
import io
import re

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.ensemble import RandomForestRegressor

from components.calculations import two_classes
from components.exports.rows import as_csv, finished_series
from components.framework.links import from_link
from components.jobs.orders import job_orders
from components.text import number, percent
from components.views.catalog import VIEWS
from components.views.shared.plane import PIXELS
from tests.support.channels import finish
from tests.support.lessons import readouts
from theory import networks

RULES = ("average", "vote")


def settings(name, link):
    s, messages = from_link(VIEWS[name], link)
    assert not messages
    return s


def shown(name, link):
    return finish(VIEWS[name].jobs[0], settings(name, link))[0].result


def mistake_rate(outputs, labels):
    """A tie goes once to each label."""
    either = (outputs > 0.5 + 1e-9, outputs > 0.5 - 1e-9)
    return np.mean([metrics.zero_one_loss(labels, answers) for answers in either])


def log_loss(outputs, labels):
    return metrics.log_loss(labels, outputs.clip(0.001, 0.999))


def share_of_votes(outputs):
    return np.heaviside(outputs - 0.5, 0.5).mean(axis=0)


def test_a_vote_and_an_average_can_part_and_both_lose_to_their_members():
    outputs, ones = np.array([[0.6, 0.9], [0.6, 0.4], [0.1, 0.4]]), np.ones(2, int)
    assert two_classes.combined(outputs, "vote") == approx([2 / 3, 1 / 3])
    assert two_classes.combined(outputs, "average") == approx([1.3 / 3, 1.7 / 3])
    rates = two_classes.mistake_rates(outputs[:, 1:], ones[1:])
    assert rates["member"] == approx([0, 1 / 2, 2 / 3])
    assert rates["vote"].tolist() == [0, 0.5, 1] and rates["average"].tolist() == [0, 0, 0]
    rates = two_classes.mistake_rates(outputs[:, :1], ones[:1])
    assert (rates["member"][-1], rates["vote"][-1], rates["average"][-1]) == (1 / 3, 0, 1)


@pytest.mark.parametrize("label", [0, 1])
def test_a_tie_is_half_a_mistake_despite_rounding(label):
    outputs = np.array([[0.6], [0.7], [0.2]])
    assert outputs.mean() != 0.5
    assert two_classes.mistakes(outputs.mean(axis=0), np.array([label])) == [0.5]
    assert two_classes.mistake_rates(outputs, np.array([label]))["average"][-1] == 0.5


def test_a_sure_answer_has_a_finite_log_loss():
    assert two_classes.log_loss(np.array([0.0, 1.0]), np.array([1, 0])) == approx(np.log(1000))


def test_the_bars_match_the_scatter_and_never_vanish():
    rng, outputs = np.random.default_rng(0), np.repeat([0.25, 0.65], [400, 40])
    runs = [two_classes.calibration(outputs, rng.random(440) < outputs) for _ in range(500)]
    observed, stderr = np.array([(one.observed, one.stderr) for one in runs]).swapaxes(0, 1)
    assert stderr.mean(axis=0) == approx(observed.std(axis=0), rel=0.12)
    assert two_classes.calibration(np.array([0.95]), np.array([1])).stderr > 0.25


def own_networks(s):
    state = networks.train(s.recipe, *s.data[:2], networks.start(s.recipe), s.epoch)
    return lambda points: networks.outputs(s.recipe, state, points)[: s.average]


def own_trees(s):
    model = RandomForestRegressor(s.size, min_samples_leaf=s.leaf_size, random_state=s.tree_seed)
    trees = model.fit(*s.data[:2]).estimators_
    return lambda points: np.array([tree.predict(points) for tree in trees])


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(
    ("name", "link", "members"),
    [
        ("networks", "K=6&average=4&epochs=150&points=60&c=0.5&edits=flip3,remove5", own_networks),
        ("forests", "K=8&leaf=4&c=0&sampling=bootstrap&edits=flip3,add1_1_1_0", own_trees),
    ],
)
def test_the_page_has_scikit_learns_scores_of_the_test_points(name, link, members, rule):
    link += f"&combine={rule}"
    s, result = settings(name, link), shown(name, link)
    outputs_at, (*_, X, y) = members(s), networks.draw_data(s.task)
    combine = {"average": lambda outputs: outputs.mean(axis=0), "vote": share_of_votes}
    test = outputs_at(X)
    said = {who: [how(test)] for who, how in combine.items()}
    said = {"member": test, **said, "best": [networks.best_possible(s.task, X)]}
    quoted, rows = readouts(VIEWS[name], s), result.blocks["scores"][0].rows
    for (who, each), (_, *cells) in zip(said.items(), rows, strict=True):
        error = np.mean([metrics.brier_score_loss(y, one) for one in each])
        rate, loss = (np.mean([f(one, y) for one in each]) for f in (mistake_rate, log_loss))
        assert (quoted[f"{who}-mistakes"], quoted[f"{who}-log-loss"]) == approx((rate, loss))
        assert cells == [number(error), percent(quoted[f"{who}-mistakes"]), number(loss)]
    assert quoted["vote-mistakes"] != quoted["average-mistakes"]

    dots = result.named("calibration", f"{rule}-calibration")
    observed, predicted = calibration_curve(y, said[rule][0], n_bins=10)
    assert dots.x == approx(predicted) and dots.y == approx(observed)
    assert result.named("map", "ensemble-map").z.ravel() == approx(
        combine[rule](outputs_at(PIXELS)), abs=1e-6
    )
    missed = np.abs(combine[rule](outputs_at(s.data.train_inputs)) - s.data.train_labels) >= 0.5
    assert result.named("map", "wrong").x == approx(s.data.train_inputs[missed, 0])

    exported = [*csv.DictReader(io.StringIO(as_csv(result.series + result.tabulated)))]
    assert sum(int(row["y"]) for row in exported if row["series"] == "count") == y.size
    if name == "networks":
        ensemble = result.blocks["tables"][1].rows[1]
        assert float(ensemble[4]) == approx(1000 * quoted[f"{rule}-mistakes"])
        assert float(ensemble[3]) == approx(quoted["ensemble"], abs=1e-4)


@pytest.mark.parametrize(("name", "link"), [("networks", "K=4&epochs=60"), ("forests", "leaf=5")])
def test_a_vote_changes_no_squared_error_and_says_so(name, link):
    average, vote = (shown(name, f"{link}&combine={rule}") for rule in RULES)
    equation, note = vote.blocks["equations"]
    assert [equation] == average.blocks["equations"] and "average of the outputs" in note.text
    assert average.sentence.partition("Averaging")[0] == vote.sentence.partition("Voting")[0]


def test_choosing_the_rule_neither_trains_again_nor_grows_the_curves_against_c():
    for name in ("networks", "forests"):
        orders = (job_orders(VIEWS[name], settings(name, f"combine={rule}")) for rule in RULES)
        for one, other in zip(*orders, strict=True):
            assert (one.link != other.link) == one.essential
            assert one.progress_link == other.progress_link or one.job == "forest"


def test_fully_grown_trees_vote_as_they_average_and_the_page_says_why():
    average, vote = (shown("forests", f"combine={rule}") for rule in RULES)
    assert np.array_equal(*(one.named("map", "ensemble-map").z for one in (average, vote)))
    rows = vote.blocks["scores"][0].rows
    assert rows[1][1:] == rows[2][1:]
    for result, sure in ((vote, True), (shown("forests", "combine=vote&leaf=5"), False)):
        for words in (result.blocks["simulation"][0].text, result.frames["votes"].reading):
            assert ("outputs 0 or 1" in words) == sure


def test_networks_that_all_say_a_half_get_half_wrong_everywhere():
    result = shown("networks", "init_range=0&epoch=0&K=3&points=25")
    assert result.sentence.endswith("leaves mistakes at 50%.")
    assert result.blocks["tables"][1].rows[1][1:5] == ["0.2500", "12.5", "0.2500", "500"]
    assert "12.5 of its 25" in result.blocks["members"][1].titles[0]
    assert "12.5 points" in result.frames["histogram"].reading
    assert "25 points wrong or tied" in result.frames["mistakes"].reading
    assert result.named("map", "wrong").label == "Wrong or tied"


@pytest.mark.slow
def test_the_words_are_true_also_where_the_ensemble_is_worse():
    pools = {
        "dataset": ["paper", "xor", "circle", "moons"],
        "points": [10, 40, 200],
        "label_noise": [0, 0.1, 0.5],
        "K": [1, 2, 3, 10],
        "c": [0, 0.5, 0.9],
        "leaf": [1, 2, 5, 20],
        "combine": RULES,
        "seed": range(100),
    }
    rng, met = np.random.default_rng(0), set()
    for _ in range(200):
        link = "&".join(f"{key}={rng.choice(pool)}" for key, pool in pools.items())
        result, rule = shown("forests", link), settings("forests", link).combine
        alone, together = (result.named("votes", f"{w}-mistakes").y[-1] for w in ("member", rule))
        verb = re.search(r"(cuts|raises|leaves|is) (mistakes|[\d.]+%)", result.sentence)[1]
        assert result.sentence.endswith(f" {percent(together)}.")
        assert percent(alone) in result.sentence
        assert {"cuts": together < alone, "raises": together > alone}.get(
            verb, together == approx(alone, abs=1e-3)
        )
        for row in result.blocks["scores"][0].rows[:2]:
            assert row[1] in result.sentence

        dots, counts = result.named("calibration", f"{rule}-calibration"), result.tabulated[-1].y
        reading = result.frames["calibration"].reading
        expected, made, verdict = re.search(r"(\S+)% mis.* (\S+)%, .* (\w+)\. ", reading).groups()
        doubt = np.average(np.minimum(dots.x, 1 - dots.x), weights=counts)
        assert float(expected) == approx(100 * doubt, abs=0.06) and f"{made}%" == percent(together)
        assert {"sure": together > doubt, "unsure": together < doubt}.get(
            verdict, abs(together - doubt) < 0.033
        )
        met |= {verb, verdict}
    assert met == {"cuts", "raises", "leaves", "is", "sure", "unsure", "chance"}


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("link", ["K=6&leaf=4", "K=4&sampling=bootstrap&leaf=2&edits=flip3"])
def test_the_forests_code_prints_the_exported_scores(link, rule, capsys):
    view, s = VIEWS["forests"], settings("forests", f"{link}&combine={rule}")
    exec(view.compute(s).blocks["translation"][1].text, {})
    printed = dict(line.split(": ") for line in capsys.readouterr().out.splitlines())
    last = {one.name: one.y[-1] for one in finished_series(view, s) if one.panel == "votes"}
    assert float(printed["Mistakes"]) == approx(last[f"{rule}-mistakes"])
    assert float(printed["Log loss"]) == approx(last[f"{rule}-log-loss"])


@pytest.mark.parametrize("name", ["networks", "forests"])
def test_the_mistakes_fill_their_plot_and_stay_inside_it(name):
    result = shown(name, "")
    axis = result.frames["votes"].y
    rates = np.concatenate([one.y for one in result.series if one.panel == "votes"])
    assert axis.low < rates.min() < rates.max() < axis.high
    assert np.ptp(rates) > (axis.high - axis.low) / 4
