"""At seeded settings and edits, what /networks and /xor say is true of their plots and tables."""

import re

import numpy as np
import pytest
from pytest import approx

from components.framework.links import from_link
from components.views.catalog import VIEWS
from tests.support.channels import finish


def trained(name, link):
    settings, messages = from_link(VIEWS[name], link)
    assert not messages
    return finish(VIEWS[name].jobs[0], settings)[0].result


def links(pools, count):
    rng = np.random.default_rng(0)
    return ["&".join(f"{k}={rng.choice(pool)}" for k, pool in pools.items()) for _ in range(count)]


NETWORKS = {
    "K": [6],
    "average": [1, 3, 6, 6],
    "epoch": [0, 5, 40, 150],
    "points": [40],
    "hidden": [0, 3, 20],
    "c": [0, 0.5],
    "init_range": [0, 0.1, 1, 1],
    "dataset": ["paper", "xor", "moons"],
    "seed": range(50),
    "edits": ["flip3", "flip3,remove7", "remove2,add1_1.5_0_0", "flip9,move4_-1_2"],
}


@pytest.mark.parametrize("link", ["epoch=100&edits=", *links(NETWORKS, 24)])
def test_the_networks_words_count_what_the_table_and_the_plots_show(link):
    result = trained("networks", link)
    verdict, table = result.blocks["tables"]
    rows = {name: cells[:4] for name, *cells in table.rows if cells[0]}
    each = np.array([row for name, row in rows.items() if name.startswith("Network ")], float)
    count = len(each)
    together = np.array(rows[f"Ensemble of {count}"], float)
    if count > 1:
        beaten, fewer = (each > together).sum(axis=0)[2:]
        said = {0: "none", count: "all"}.get(beaten, beaten)
        assert f"beats {said} of them" in result.sentence
        assert f"wrong than {fewer} of its {count} " in verdict.text

    column = result.named("mistakes", "mistakes").x
    often = np.unique(column, return_counts=True)[1]
    reading = result.frames["mistakes"].reading
    assert reading.startswith(f"{often.size} point") or f"gets {often.size} point" in reading
    if count > 1:
        assert f"{sum(often > count / 2)} in most and {sum(often == count)} in all" in reading
    wrong = re.findall(r"\d+(?= to | point)", result.frames["histogram"].reading)
    assert {*map(int, wrong)} == {each[:, 1].min(), each[:, 1].max()}

    caption, maps = result.blocks["members"]
    if count < len(maps.titles):
        for words in (result.sentence, reading, result.frames["histogram"].reading):
            assert "he first" in words
    if maps.spot:
        assert caption.text.startswith(f"{len(maps.outlined)} of {count} network")
        place = re.search(r"point at \((.*?), (.*?)\)", caption.text.replace("−", "-")).groups()
        assert np.array(place, float) == approx(6 * np.array(maps.spot) - 3, abs=0.051)
        assert ("network’s output" if count == 1 else f"average of the {count} ") in caption.text


def test_the_caption_quotes_the_large_map_at_the_edited_point():
    at = "0.797_0.047"  # the centre of a pixel
    result = trained("networks", f"average=3&epochs=300&points=30&edits=add1_{at}_0")
    shown = result.named("map", "ensemble-map")
    quoted = re.search(r"is (\S+) there", result.blocks["members"][0].text)[1]
    assert float(quoted) == approx(shown.z[32, 40], abs=0.005)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 4))
def test_the_lessons_answers_on_networks_hold_on_other_data(seed):
    def errors(link):
        result = trained("networks", f"seed={seed}&{link}")
        return [result.named("errors", name).y[-1] for name in ("members", "ensemble")]

    alone, together = errors("")
    assert errors("c=0.6")[1] < together < 0.9 * alone
    early = errors("epoch=50")
    assert early[1] == approx(early[0], rel=0.03)


XOR = {
    "K": [1, 2, 5, 40],
    "epoch": [0, 3, 30, 100, 400],
    "init_range": [0, 0.01, 0.1, 3],
    "hidden": [0, 1, 1],
    "seed": range(50),
}


@pytest.mark.parametrize("link", links(XOR, 24))
def test_the_corners_that_xor_calls_right_are_those_without_a_ring(link):
    result = trained("xor", link)
    rings = len(result.named("map", "wrong").x)
    said = re.search(r"(?:average|one network) gets (\d) right", result.sentence)
    assert 4 - rings == (int(said[1]) if said else 0)
    assert f"error {result.named('errors', 'ensemble').y[-1]:.3f}" in result.sentence
    if "that is the saddle" in result.sentence:
        assert result.named("map", "ensemble-map").z == approx(0.5, abs=0.02)
    in_solution = sum(result.named("frequencies", "frequencies").y)
    assert result.frames["fall"].reading.startswith(f"{in_solution} of")


@pytest.mark.parametrize("seed", range(8))
def test_the_average_solves_xor_from_any_starts(seed):
    sentence = trained("xor", f"seed={seed}").sentence
    assert "gets 3 of the 4" in sentence and "The average gets 4 right" in sentence
