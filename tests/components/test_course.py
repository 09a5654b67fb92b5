"""The week's course: each answer is true of its picture, and the homework can be solved."""

import json
import math
import re
from urllib.parse import parse_qsl, urlencode

import numpy as np
import pytest
from pytest import approx

from components.lessons.library import ALWAYS_BUILT_IN, BUILT_IN, LECTURE, Library
from components.lessons.shown_step import show_step
from components.lessons.student_copy import student_copy
from components.offline.files import LESSON_LIMITS, lesson_file
from components.server.factory import create_app
from components.server.services import Services
from tests.support.channels import ask
from tests.support.lessons import read_at, shown_at, values_at
from tests.support.offline import pages_in, snapshots_in, stops_in

COURSE, HOMEWORK = Library().find(LECTURE), Library().find("homework")
STEPS = {step.title: step for step in COURSE.step}
OTHER_SEEDS = (11, 12, 13)


def moved(link, **changes):
    view, _, query = link.partition("?")
    return f"{view}?{urlencode(dict(parse_qsl(query)) | changes)}"


def curve(link, panel, name):
    return np.array(next(s.y for s in shown_at(link).series if (s.panel, s.name) == (panel, name)))


def half_the_dots(link):
    half, whole = read_at(link), read_at(moved(link, c=0))
    return half["ensemble"] < 0.9 * whole["ensemble"] and whole["ensemble"] < half["members"]


def mean_of_the_fits(link):
    flexible, stiff = read_at(link), read_at(moved(link, flexibility=1))
    return flexible["bias"] < 0.1 * flexible["error"] and stiff["variance"] < 0.1 * stiff["error"]


def valley(link):
    error = curve(link, "parts", "error")
    return 3 * error.min() < min(error[0], error[-1])


def a_third_left_out(link):
    counts = [read_at(moved(link, student=k))["left-out"] for k in range(1, 26)]
    return np.mean(counts) / 30 == approx(1 / math.e, abs=0.04)


def half_the_variance(link):
    at = read_at(link)
    halved = at["variance"] / at["unbagged-variance"] == approx(0.5, abs=0.07)
    return halved and abs(at["bias"] - at["unbagged-bias"]) < 0.02 * at["unbagged-error"]


def a_floor(link):
    at = read_at(link)
    return at["vote"] == approx(1 / 4, abs=0.02) and at["vote"] < 1.01 * at["floor"]


def levels_off(link):
    rates, typical = curve(link, "votes", "vote-mistakes"), read_at(link)["member-mistakes"]
    return 0.1 < rates[-1] < typical - 0.03 and np.ptp(rates[29:]) < 0.025


def a_fair_estimate(link):
    at, margin = read_at(link), re.search(r"± ([\d.]*\d)", shown_at(link).frames["size"].reading)
    gap = abs(at["out-of-bag-error"] - at["ensemble"])
    return gap < 2 * float(margin[1]) < 0.3 * at["ensemble"]


def only_boosting_bends(link):
    """Left of 0.25 the teacher rises by 1, and right of 0.75 too."""

    def rise(name):
        line = next(s for s in shown_at(link).series if (s.panel, s.name) == ("fit", name))
        return np.interp([0, 0.25, 0.75, 1], line.x, line.y) @ [-1, 1, -1, 1]

    at = read_at(link)
    return rise("bagged") < 0.3 and rise("boosted") > 0.7 and at["boosted-test"] < at["bagged-test"]


def boosting_overfits(link):
    test, training = (curve(link, "errors", f"boosted-{name}") for name in ("test", "training"))
    return 1.15 * test.min() < min(test[0], test[-1]) and (np.diff(training) < 0).all()


def no_weight_for_the_second_best(link):
    *_, forest, boosting = range(5)
    shared = next(one.z for one in shown_at(link).series if one.name == "matrix")
    own, at = shared.diagonal(), read_at(link)
    correlations = shared[forest] / np.sqrt(own[forest] * own)
    return (
        [*own.argsort()[:2]] == [forest, boosting]
        and own[boosting] < 1.1 * own[forest]
        and curve(link, "weights", "weights")[boosting] < 0.02
        and correlations.argsort()[-2] == boosting
        and at["advised"] < own.min()
    )


def beats_every_network(link):
    return "beats all of them" in shown_at(link).sentence


def agree_and_are_wrong(link):
    noisy, sentence = read_at(moved(link, T=0.1)), shown_at(link).sentence
    told = "agree and are wrong" in sentence and "Bayesian band widens" in sentence
    return told and noisy["students-gap-coverage"] > 0.9


PREDICTIONS = [
    ("Half the dots each", "better", half_the_dots),
    ("One model, many data sets", "Almost on it", mean_of_the_fits),
    ("How flexible should it be?", "falls, then rises", valley),
    ("One bootstrap sample", "About a third", a_third_left_out),
    ("Bagging deep trees", "About half", half_the_variance),
    ("A very large jury", "About one time in four", a_floor),
    ("Can a forest have too many trees?", "fall, then level off", levels_off),
    ("Testing without a test set", "about right", a_fair_estimate),
    ("Bagged stumps and boosted stumps", "Only boosting", only_boosting_bends),
    ("Round after round", "falls, then rises", boosting_overfits),
    ("Five models, real data", "Almost none", no_weight_for_the_second_best),
    ("Same data, different starts", "all or nearly all", beats_every_network),
    ("Where there are no data", "narrow", agree_and_are_wrong),
]


@pytest.mark.slow
@pytest.mark.parametrize(("title", "choice", "holds"), PREDICTIONS)
def test_an_answer_is_true_of_its_picture_and_of_other_data(title, choice, holds):
    step = STEPS[title]
    assert step.choices[step.correct - 1] == choice and holds(step.link)
    assert [seed for seed in OTHER_SEEDS if not holds(moved(step.link, seed=seed))] == []


def test_with_the_few_rows_that_the_lecture_names_the_advised_weights_are_equal():
    step = STEPS["Five models, real data"]
    few = step.compare["few"]
    assert "{{few.rows}}" in step.answer
    assert curve(few, "weights", "weights") == approx([0.2] * 5, abs=0.01)
    fitted, settled = (curve(link, "weights", "unshrunk") for link in (few, step.link))
    assert np.abs(fitted - settled).max() > 0.25


def test_the_lecture_has_its_parts_and_its_length():
    assert sum(step.minutes for step in COURSE.step) == 75
    assert [step.title for step in COURSE.step if step.asks] == [one[0] for one in PREDICTIONS]
    assert {step.correct for step in COURSE.step if step.asks} == {1, 2, 3}
    starts = [k for k, step in enumerate(COURSE.step) if step.title.startswith("Part ")]
    assert len(starts) == 7
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        slide, *rest = COURSE.step[start:end]
        assert not slide.link and "$$" in slide.says
        assert any(step.choices for step in rest) and any(step.controls for step in rest)


@pytest.fixture(scope="module")
def handed_out(client):
    """The pages of the student's copy, as a file."""
    file = lesson_file("homework", student_copy(HOMEWORK, values_at))
    assert len(file.html) < LESSON_LIMITS.bytes
    return pages_in(file.html)[:-1]  # the last is the Finish page


def read(page, pattern, *stops):
    """The numbers that a student finds in the page's words, at each of these stops."""
    [key], found = stops_in(page), []
    snapshots = dict(zip((at[key] for at in page["positions"]), snapshots_in(page), strict=True))
    for stop in stops:
        words = json.dumps(snapshots[str(stop)], ensure_ascii=False).replace("\xa0", " ")
        number = pattern.replace("#", r"(−?\d+(?:\.\d+)?)")
        found.append([float(n.replace("−", "-")) for n in re.search(number, words).groups()])
    return np.squeeze(found)


def accepts(number, answer):
    exercise = show_step("homework", HOMEWORK, number, values_at).exercise
    return abs(answer - exercise.value) <= exercise.within


def test_a_count_is_shown_without_decimals():
    assert show_step("homework", HOMEWORK, 4, values_at).exercise.shown == "5"


def right_choice(number):
    step = HOMEWORK.step[number - 1]
    return step.choices[step.correct - 1]


@pytest.mark.slow
def test_the_homework_is_solved_from_the_file_that_students_get(handed_out):
    page = dict(enumerate(handed_out, 1))
    assert len(page) == 10 and all(step.answer_kind and step.answer for step in HOMEWORK.step)
    assert not any(step.hide_readouts for step in student_copy(HOMEWORK, values_at).step)

    opening, noisy = read(page[1], "least at flexibility #", 0.2, 1)
    assert accepts(1, noisy) and not accepts(1, opening) and noisy < opening

    counts = read(page[2], "The other # are left out", 1, 2, 3, 4, 5)
    assert accepts(2, counts.mean()) and not accepts(2, counts[0])

    stiff, flexible = read(page[3], r"bagging \w+ the error from # to #", 3, 18)
    assert stiff[1] > stiff[0] and flexible[1] < 0.6 * flexible[0]
    assert right_choice(3) == "Only for the flexible model"

    jury = read(page[4], r'Condorcet’s jury", [^%]*?"#%', *range(1, 8))
    fewest = 1 + np.argmax(jury < read(page[4], "the floor is #%", 1))
    assert accepts(4, fewest) and not any(accepts(4, size) for size in (1, fewest - 1, fewest + 1))

    assert {0, 0.5} <= {*map(float, stops_in(page[5])["c"])}
    one, floor = (curve(HOMEWORK.step[4].link, "hiding", name) for name in ("members", "floor"))
    half = len(one) // 2
    assert one[half] > 1.05 * one[0] and floor[half] < 0.9 * floor[0]

    estimate, test = read(page[6], r"out-of-bag error is #\. The test points give #", 1, 10, 100).T
    assert estimate.argmin() == test.argmin() and accepts(6, test[estimate.argmin()])
    assert not any(accepts(6, wrong) for wrong in (*estimate, test[0], test[2]))

    opening, slow = read(page[7], "Boosting’s test error is lowest in round #:", 0.4, 0.1)
    assert accepts(7, slow) and not accepts(7, opening) and slow / opening == approx(4, abs=1)

    rows = HOMEWORK.step[7].choices
    gains = [read_at(moved(HOMEWORK.step[7].link, rows=count)) for count in rows]
    assert [one["gain"] > 2 * one["gain-stderr"] for one in gains] == [False, False, True, True]
    assert right_choice(8) == rows[2] and {*rows} <= {*stops_in(page[8])["rows"]}

    opening, end = read(page[9], "networks #, ensemble #", 50, 1500) @ [1, -1]
    assert accepts(9, end) and not accepts(9, opening)

    before, after = read(page[10], "95% band holds the teacher at #%", 0, 0.1)
    assert before < 10 and after > 90


@pytest.mark.parametrize("name", [LECTURE, "homework"])
def test_a_hosts_file_keeps_its_address_and_the_built_in_one_gets_another(tmp_path, name):
    title, other = Library().find(name).title, ALWAYS_BUILT_IN + name
    library = Library(tmp_path)
    assert library.find(other).title == title and [*library.files()] == [*BUILT_IN]
    own = tmp_path / f"{name.title()}.toml"
    own.write_text('format = 1\ntitle = "Ours"\n[[step]]\ntitle = "One"\nlink = "start"')
    client = create_app(Services(lessons=library)).server.test_client()
    listed = ask(client, "lesson", task="list")["listing"]["lessons"]
    titles = {one["name"]: one["title"] for one in listed}
    assert (titles[name], titles[other], len(titles)) == ("Ours", title, len(BUILT_IN) + 1)
    for address in (name, other):
        page = ask(client, "open", path="start", query=f"lesson={address}&step=1")
        assert page["lesson"]["lesson"] == titles[address]
    own.write_text("format = 1")
    assert [problem.split()[0] for problem in library.problems()] == [own.name]


def test_the_lecture_links_to_the_built_in_homework_on_every_site(tmp_path):
    (tmp_path / "homework.toml").write_text("")
    [name] = re.findall(r"lesson=([\w-]+)", COURSE.step[-1].says)
    assert Library(tmp_path).find(name) == HOMEWORK
