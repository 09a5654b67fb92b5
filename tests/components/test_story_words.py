"""At seeded settings and edits, what each step of /start says is true of what it draws."""

import re
from collections import Counter

import numpy as np
import pytest
from pytest import approx

from components.framework import blocks
from components.framework.editing import Editor
from components.framework.intents import EditPoint
from components.framework.links import from_link
from components.text import number
from components.views.catalog import VIEWS
from components.views.start.story import STEPS

START = VIEWS["start"]
POOLS = {
    "sigma2": [0, 0.003, 0.05, 0.2, 0.2, 1, 100],
    "lambda": [0, 0.001, 0.01, 0.01, 0.05, 0.3, 2, 100],
    "c": [0, 0.1, 0.5, 0.5, 0.7, 0.9],
    "K": [1, 2, 3, 8, 20],
    "learner": ["curves", "curves", "trees"],
    "seed": range(100),
}


class Picture:
    def __init__(self, link, intents=()):
        settings, messages = from_link(START, link)
        editor = Editor(START, settings)
        for intent in intents:
            editor.apply(intent)
        assert not messages and not editor.messages
        self.settings, self.result = editor.settings, START.compute(editor.settings)
        told = [b.text for b in self.result.blocks["story"] if isinstance(b, blocks.Text)]
        self.told = told
        readings = [frame.reading for frame in self.result.frames.values()]
        self.words = " ".join([self.result.sentence, *told, *readings])

    def x(self, name, panel="error"):
        return np.array(self.result.named(panel, name).x)

    def y(self, name, panel="error"):
        return np.array(self.result.named(panel, name).y)

    @property
    def fits(self):
        return np.array([one.y for one in self.result.series if one.name == "fits"])

    @property
    def misses(self):
        return self.fits - next(one.y for one in self.result.series if one.name == "truth")

    @property
    def alone(self):
        return np.mean(self.misses**2)

    @property
    def together(self):
        return np.mean(self.misses.mean(axis=0) ** 2)

    @property
    def one_curve(self):
        return np.allclose(self.fits, self.fits[0], 0, 1e-6)

    @property
    def seen(self):
        return [np.flatnonzero(row) for row in self.result.frames["fit"].spotlight.counts]

    def gap_to_dots(self, name):
        x, y = (values[self.seen[0]] for values in (self.x("data", "fit"), self.y("data", "fit")))
        return np.linalg.norm(np.interp(x, self.x(name, "fit"), self.y(name, "fit")) - y)

    def gain(self, panel):
        """The share of the error with all the data that the best hold-out takes away."""
        first, *others = self.y("ensemble", panel)
        return 1 - min(others) / first if first > 1e-9 else 0

    def side(self, name):
        """Its squared length, in the cloud's triangle."""
        return sum(np.ptp(along(f"cloud-{name}", "fit")) ** 2 for along in (self.x, self.y))

    def at_best(self, name):
        return self.y(name)[self.y("ensemble").argmin()]

    def excess(self, who):
        """Each penalty's error, as a multiple of the least."""
        errors = self.y("ensemble" if who == "The ensemble" else "single")
        return errors / errors.min()


def read(text):
    return float(text.replace(",", "").replace("−", "-"))


def valley_claims(panel):
    return {
        "hiding data does not help": lambda p: p.gain(panel) < 1e-6,
        "hiding data hardly helps": lambda p: 0 < p.gain(panel) <= 0.05,
    }


AVERAGING = {
    r"(\S+) on average, but the error of their average curve is (\S+)\.": lambda p, a, b: (
        (a, b) == (number(p.alone), number(p.together)) and a != b
    ),
}
LEGS = ("ensemble", "ambiguity")
WHO = "(One student with all the dots|The ensemble)"
# For each step: what it may say, and what must then hold of its series.
CLAIMS = {
    0: AVERAGING
    | {
        "there is only one curve": lambda p: p.one_curve,
        r"does best when each \w+ sees (\d+) dots": lambda p, dots: (
            abs(
                int(dots)
                - len(p.x("data", "fit")) * (1 - p.x("ensemble")[p.y("ensemble").argmin()])
            )
            <= 0.5 + len(p.settings.edits)
        ),
    },
    1: {
        r"typical error of (\S+)\. The error of their average is (\S+)\.": lambda p, a, b: (
            (a, b) == (number(p.alone), number(p.together)) and a != b
        ),
        "noisy examples": lambda p: p.settings.noise > 0,
    },
    2: {
        "until it is closer to them": lambda p: p.gap_to_dots("fits") < p.gap_to_dots("truth"),
        "it is no closer to them": lambda p: p.gap_to_dots("fits") >= p.gap_to_dots("truth"),
    },
    3: {
        "a second and a third": lambda p: len(p.fits) == 3,
        "Here is a second": lambda p: len(p.fits) == 2,
        "there are no others": lambda p: len(p.fits) == 1,
        "draw the same curve": lambda p: p.one_curve,
        r"At (\d+)% of the inputs": lambda p, share: (
            abs(int(share) - 100 * np.mean([{-1, 1} <= {*at} for at in np.sign(p.misses).T])) <= 0.5
        ),
    },
    4: AVERAGING
    | {
        "if they differ at all": lambda p: p.one_curve or p.together < p.alone,
        "makes no difference": lambda p: np.ptp(p.y("ensemble")) < 0.01 * p.y("ensemble").max(),
        "first few help the most": lambda p: (
            p.y("ensemble")[4] < min(p.y("ensemble")[0], p.y("ensemble")[[0, -1]].mean())
        ),
    },
    5: valley_claims("error")
    | {
        "their average is better": lambda p: p.gain("error") > 0.05,
        "the students are worse": lambda p: p.at_best("members") > p.y("members")[0],
        "even the students are": lambda p: p.at_best("members") <= p.y("members")[0],
        "they see too little": lambda p: p.y("ensemble")[-1] > 1.05 * p.at_best("ensemble"),
    },
    7: {
        r"error is (\S+) on average and .* leaves (\S+) for": lambda p, a, b: (
            (a, b) == (number(p.alone), number(p.together))
        )
    },
    8: {
        f"{WHO} stays near its best with any small penalty": lambda p, who: (
            p.excess(who)[p.x("single") <= 0.1].max() <= 1.25
        ),
        f"{WHO} is near its best with the smallest": lambda p, who: p.excess(who)[0] <= 1.25,
        f"{WHO} is near its best with the largest": lambda p, who: p.excess(who)[-1] <= 1.25,
        f"{WHO} needs just the right": lambda p, who: p.excess(who)[[0, -1]].min() > 1.25,
        r"Averaging lowers the error from (\S+) to (\S+)\.": lambda p, a, b: (
            (a, b) == (number(p.alone), number(p.together))
        ),
        r"does better, with (\S+)\.": lambda p, rival: read(rival) < p.together,
        r"does worse, with (\S+)\.": lambda p, rival: read(rival) > p.together,
    },
    10: {"a right triangle": lambda p: p.side("members") == approx(sum(map(p.side, LEGS)))},
    11: valley_claims("fit") | {"clearly helps": lambda p: p.gain("fit") > 0.05},
}
# The sweep seldom reaches these.
RARE = {
    5: ["sigma2=0.02", "sigma2=0.03", "sigma2=0.01"],
    8: ["lambda=0.001&edits=move16_0.502_1.8", "sigma2=100"],
    11: ["sigma2=0.08&lambda=0.05", "sigma2=0&lambda=0.05"],
}


def random_edits(rng, count):
    return [
        EditPoint(str(action), int(rng.integers(1, 31)), rng.random(), rng.uniform(-3, 3))
        for action in rng.choice(["move", "add", "remove"], count)
    ]


def pictures(step, count=40):
    rng = np.random.default_rng(step)
    for link in ["", *RARE.get(step, ())]:
        yield Picture(f"story={step}&{link}")
    for _ in range(count):
        link = "&".join(f"{key}={rng.choice(pool)}" for key, pool in POOLS.items())
        yield Picture(f"story={step}&{link}", random_edits(rng, rng.choice([0, 0, 1, 4])))


@pytest.mark.slow
@pytest.mark.parametrize("step", CLAIMS)
def test_each_claim_holds_wherever_it_is_made_and_is_made_somewhere(step):
    made = Counter()
    for picture in pictures(step):
        # Where one verdict serves both curves, it is a claim about each.
        same = r"all the dots ((?:stays|is|needs) .*?\.) Here the same is true of the ensemble"
        words = re.sub(same, r"all the dots \1 The ensemble \1", picture.words)
        for claim, holds in CLAIMS[step].items():
            for said in re.finditer(claim, words):
                assert holds(picture, *said.groups()), (said[0], picture.settings)
                made[claim] += 1
    assert made.keys() == CLAIMS[step].keys()


@pytest.mark.parametrize("noise", [0, 0.2])
def test_a_steps_slider_leaves_the_words_above_it_alone(noise):
    for step, one in enumerate(STEPS, 1):
        for slider in (control for control in one.controls if control.in_rail):
            link = "&".join(f"{p.key}={v}" for p, v in one.opens_with.items() if p is not slider)
            first, *others = (
                Picture(f"story={step}&sigma2={noise}&{link}&{slider.key}={stop:g}").told
                for stop in (slider.stops[0], slider.stops[9], slider.stops[-1])
            )
            assert others == [first, first]


def test_the_dot_that_is_named_is_the_last_edits_and_so_many_students_react():
    rng, verbs = np.random.default_rng(0), set()
    for _ in range(20):
        link = f"story=6&c={rng.choice([0.5, 0.9])}&K=8&learner=trees&seed={rng.integers(99)}"
        *earlier, last = [*{edit.point: edit for edit in random_edits(rng, 3)}.values()]
        before, now = Picture(link, earlier), Picture(link, [*earlier, last])
        holder = before if last.action == "remove" else now
        handles = holder.result.frames["fit"].handles
        index = len(handles.ids) - 1 if last.action == "add" else handles.ids.index(last.point)
        saw = sum(index in seen for seen in holder.seen)
        verb, x = re.search(r"that you (\w+) \w+ input (\d[\d.]*\d|\d)", now.words).groups()
        assert verb.startswith(last.action) and abs(float(x) - handles.x[index]) < 0.006
        assert (f"shown to {saw} of 8" if saw else "No tree was shown") in now.words
        assert np.any(now.fits != before.fits, axis=1).sum() <= saw
        verbs.add(verb)
    assert len(verbs) == 3


@pytest.mark.parametrize("learner", ["curves", "trees"])
def test_the_opening_settings_tell_the_story_on_most_data_sets(learner):
    said = Counter()
    for seed in range(20):
        link = f"seed={seed}&learner={learner}"
        said["overfits"] += "That is overfitting" in Picture(f"story=2&{link}").words
        said["valley"] += "their average is better" in Picture(f"story=5&c=0&{link}").words
        plain, cautious = Picture(link), Picture(f"{link}&lambda=100")
        said["no gain"] += cautious.alone - cautious.together < (plain.alone - plain.together) / 100
    assert min(said.values()) >= 18


@pytest.mark.parametrize("seed", range(8))
def test_the_lessons_answers_on_this_view_hold_on_other_data(seed):
    half, whole, cautious_half, cautious = (
        Picture(f"seed={seed}&c={c}&lambda={penalty}") for penalty in (0.01, 1) for c in (0.5, 0)
    )
    assert half.together < whole.together and cautious_half.together > cautious.together
