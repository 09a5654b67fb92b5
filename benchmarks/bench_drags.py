"""Drags in Chromium, with and without the latency of bad Wi-Fi."""

import itertools
import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass

from playwright.sync_api import Browser, sync_playwright

from benchmarks.bench_page import new_lab
from benchmarks.timing import Target, versus
from tests.support.lab import Lab
from tests.support.programs import launch_chromium
from tests.support.servers import procfile_server

SECONDS, ROUNDS, LATENCY = 2, 3, 300
# By name: a link with the thumb near its left end, and the slider. None is the plot's cursor.
DRAGS = {
    "Fig. 1": ("large-ensemble?lambda=0.001", "lambda"),
    "Fig. 2": ("learning-noise?T=0", "T"),
    "Fig. 3": ("weights?T=0", "T"),
    "Fig. 4": ("two-groups?T=0", "T"),
    "/start": ("start?lambda=0.001", "lambda"),
}
CURSOR = ("large-ensemble?c=0", "c")

RECORD = """(milliseconds) => {
  const [main, react] = [document.querySelector('.main .plot'), Plotly.react];
  let began = Infinity;
  addEventListener('pointerdown', () => (began = performance.now()), true);
  window.calls = [];
  Plotly.react = (plot, ...figure) => {
    const since = performance.now() - began;
    if (since > 0 && since <= milliseconds) calls.push({ plot, figure, main: plot === main });
    return react(plot, ...figure);
  };
  window.replay = async () => {
    let seconds = 0;
    for (const { plot, figure } of calls) {
      await new Promise((wake) => requestAnimationFrame(() => setTimeout(wake)));
      const [copy, start] = [structuredClone(figure), performance.now()];
      react(plot, ...copy);
      seconds += (performance.now() - start) / 1000;
    }
    return seconds;
  };
}"""
# Markers that vanish, or a scene that is drawn twice, are no new stop.
DISTINCT = """() => new Set(calls.filter(({ main }) => main).map(({ figure: [data, layout] }) =>
  JSON.stringify([layout.shapes, data.filter(({ meta }) => !meta.startsWith('simulation'))
    .map(({ y }) => y)]))).size"""

_fresh = itertools.count(1)


@dataclass(frozen=True)
class Drag:
    redraws: int
    react_seconds: float  # for each redraw, when the same calls are repeated on an idle page
    requests: int


def sweep(lab: Lab, key: str) -> None:
    """Over nine tenths of the track, with the pointer on time however slow the page is."""
    track, knob = lab.control(key).locator(".slider").bounding_box(), lab.thumb(key).bounding_box()
    x, y = knob["x"] + knob["width"] / 2, knob["y"] + knob["height"] / 2
    lab.page.mouse.move(x, y)
    lab.page.mouse.down()
    start = time.perf_counter()
    while (share := (time.perf_counter() - start) / SECONDS) < 1:
        lab.page.mouse.move(x + 0.9 * track["width"] * share, y)
    lab.page.mouse.up()


def drag(browser: Browser, url: str, link: str, key: str, latency: int) -> Drag:
    # With a seed of its own, nothing comes from the server's cache.
    lab = new_lab(browser, url).open(f"{link}&seed={next(_fresh)}&trials=10")
    lab.page.wait_for_timeout(1500)
    lab.add_latency(latency)
    lab.page.evaluate(RECORD, 1000 * SECONDS)
    lab.requests.clear()
    sweep(lab, key)
    requests = sum(request.method == "POST" for request in lab.requests)
    redraws = lab.settle().page.evaluate(DISTINCT)
    lab.page.wait_for_timeout(1000)
    bare = lab.page.evaluate("replay()") / redraws
    lab.page.context.close()
    return Drag(redraws, bare, requests)


def run() -> Iterator[Target]:
    with procfile_server() as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for name, (link, key) in DRAGS.items():
            pairs = [
                [drag(browser, server.url, link, key, latency) for latency in (0, LATENCY)]
                for _ in range(ROUNDS)
            ]
            near, far = (
                statistics.median(one.redraws for one in runs) for runs in zip(*pairs, strict=True)
            )
            work = f"{name}: redraws at {LATENCY} ms, over those with no latency"
            yield Target(work, far / near, f"{far} against {near}", at_least=0.7)
            frame, bare = SECONDS / near, statistics.median(one.react_seconds for one, _ in pairs)
            work = f"{name}: a frame, over its bare Plotly.react"
            yield Target(work, frame / bare, versus(frame, bare), at_most=2.5)
        cursor = drag(browser, server.url, *CURSOR, LATENCY)
        detail = f"{cursor.requests} for {cursor.redraws}, at {LATENCY} ms"
        work = "Fig. 1's cursor: requests over redraws"
        yield Target(work, cursor.requests / cursor.redraws, detail, at_most=0.25)
