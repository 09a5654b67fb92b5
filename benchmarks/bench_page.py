"""In Chromium, beside a one-graph Dash app with default settings."""

import statistics
import sys
from collections.abc import Iterator

from playwright.sync_api import Browser, sync_playwright

from benchmarks.timing import Target, versus
from tests.support.lab import Lab
from tests.support.programs import launch_chromium
from tests.support.servers import Server, free_port, procfile_server

THROTTLED = {"milliseconds": 100, "bytes_a_second": 1_250_000}  # 10 Mbit/s
DRAWN = ".js-plotly-plot .scatterlayer .trace"
# The page times the frame that shows the plot, since Playwright looks only twice a second.
SHOWN = f"""window.shown = new Promise((resolve) => new MutationObserver((_, observer) => {{
  if (!document.querySelector('{DRAWN}')) return;
  observer.disconnect();
  requestAnimationFrame(() => scheduler.postTask(
    () => resolve(performance.now() / 1000), {{priority: 'user-blocking'}}));
}}).observe(document, {{subtree: true, childList: true}}))"""


def new_lab(browser: Browser, url: str) -> Lab:
    return Lab(browser.new_context(viewport={"width": 1366, "height": 768}).new_page(), url)


def redraws(browser: Browser, url: str) -> int:
    lab = new_lab(browser, url)
    lab.page.goto(url)
    lab.page.wait_for_selector(DRAWN, state="attached")
    lab.page.wait_for_timeout(1500)
    lab.add_latency(100)
    lab.count_redraws()
    lab.page.evaluate("window.within = 2000")
    lab.drag("lambda", 120, seconds=2)
    count = lab.page.evaluate("redraws")
    lab.page.context.close()
    return count


def first_load(browser: Browser, url: str) -> tuple[float, float]:
    """Seconds until the first plot, and bytes until its fonts are there too, with no cache."""
    lab, sizes = new_lab(browser, url), []
    network = lab.add_latency(**THROTTLED)
    network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
    lab.page.add_init_script(SHOWN)
    lab.page.goto(url, wait_until="commit")
    seconds = lab.page.evaluate("shown")
    lab.page.evaluate("document.fonts.ready.then(() => {})")
    lab.page.context.close()
    return seconds, sum(sizes)


def first_loads(browser: Browser, site: str, plain: str) -> Iterator[Target]:
    urls = {"plain": plain, "/start": f"{site}start", "Fig. 1": f"{site}large-ensemble"}
    rounds = [{page: first_load(browser, url) for page, url in urls.items()} for _ in range(3)]

    def medians(page: str) -> Iterator[float]:
        return map(statistics.median, zip(*(loads[page] for loads in rounds), strict=True))

    plain_seconds, plain_size = medians("plain")
    for page in ("/start", "Fig. 1"):
        seconds, size = medians(page)
        detail = f"with its fonts; plain Dash takes {plain_size / 1e6:.2f}"
        yield Target(f"megabytes to the first plot of {page}", size / 1e6, detail, at_most=0.8)
        work = "time to it at 10 Mbit/s and 100 ms, over plain Dash"
        yield Target(work, seconds / plain_seconds, versus(seconds, plain_seconds), at_most=0.2)


def networks_opened(browser: Browser, url: str) -> tuple[float, float]:
    """Seconds to the finished maps, and to Fig. 1, from a link in a page that is already open."""
    lab = new_lab(browser, url).open("start")

    def follow(address: str) -> float:
        return lab.page.evaluate(
            """async (address) => {
              const start = performance.now(), main = document.querySelector('main');
              Object.assign(main.appendChild(document.createElement('a')), {href: address}).click();
              while (main.ariaBusy === 'true') await new Promise((wake) => setTimeout(wake, 5));
              return (performance.now() - start) / 1000;
            }""",
            address,
        )

    pairs = [
        (follow(f"networks?seed={n}"), follow("large-ensemble?simulate=off")) for n in range(5)
    ]
    lab.page.context.close()
    trained, figure = map(statistics.median, zip(*pairs, strict=True))
    return trained, figure


def run() -> Iterator[Target]:
    port = free_port()
    command = [sys.executable, "-m", "gunicorn", "benchmarks.plain_dash:server"]
    with (
        procfile_server() as ours,
        Server([*command, f"--bind=127.0.0.1:{port}"], port, probe="") as plain,
        sync_playwright() as playwright,
    ):
        browser, urls = launch_chromium(playwright), (f"{ours.url}large-ensemble", plain.url)
        count, baseline = (
            statistics.median(redraws(browser, url) for _ in range(3)) for url in urls
        )
        detail = f"a plain callback gives {baseline}"
        yield Target("redraws in a 2 s drag at 100 ms", count, detail, at_least=8)

        yield from first_loads(browser, ours.url, plain.url)

        trained, figure = networks_opened(browser, ours.url)
        yield Target(
            "opening /networks, over opening Fig. 1",
            trained / figure,
            versus(trained, figure),
            at_most=4,
        )
