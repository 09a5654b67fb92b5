"""The page as a user drives it, through its public hooks."""

from urllib.parse import parse_qs, urlsplit

import numpy as np

TRACES = """() => [...document.querySelectorAll('.js-plotly-plot')].flatMap((plot) =>
  plot.data.map((trace) => ({...trace, panel: plot.closest('[data-panel]').dataset.panel})))"""
TICKS = """async () => {
  for (let n = 0; n < 12; n++) await new Promise((wake) => setTimeout(wake, 10));
}"""


class Lab:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.problems, self.requests = [], []
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", lambda said: said.type == "error" and self.problems.append(said.text))
        page.on("request", lambda request: self.requests.append(request))

    def open(self, address):
        self.page.goto(self.url + address)
        return self.settle()

    def until(self, condition, argument=None):
        """Playwright's own wait would need eval, which the page's policy forbids."""
        for _ in range(1200):
            if self.page.evaluate(condition, argument):
                return
            self.page.wait_for_timeout(50)
        raise AssertionError(f"Never became true: {condition}")

    def settle(self):
        # The page's own timers, unlike a clock, also wait for Dash to notice the last action.
        self.page.evaluate(TICKS)
        self.page.wait_for_selector('main[aria-busy="false"] h1')
        return self

    def control(self, key):
        return self.page.locator(f'[data-param="{key}"]')

    def box(self, key, student=0):
        return self.control(key).nth(student).locator("input")

    def thumb(self, key, student=0):
        return self.control(key).nth(student).get_by_role("slider")

    def type(self, key, text, student=0):
        self.box(key, student).fill(text)
        self.box(key, student).press("Enter")
        return self.settle()

    def press(self, name, role="button"):
        self.reach(name, role, exact=True).click()
        return self.settle()

    def reach(self, name, role="button", exact=False, within=None):
        """The first of that name in sight, or else in a menu, which is then opened."""
        within = within or self.page
        shown = within.get_by_role(role, name=name, exact=exact)
        entry = self.page.get_by_role(role, name=name, exact=exact, include_hidden=True)
        menu = within.locator("main .menu" if within is self.page else ".menu").filter(has=entry)
        if not shown.count() and menu.count():
            menu.first.locator("summary").click()
        return shown.first

    def share(self):
        """Opens the dialog with the link."""
        projected = self.query.get("mode") == "present"
        return self.press("Share" if projected else "Link, QR code or embed…")

    def open_figure_dialog(self, panel=".panel.main"):
        self.reach("Save figure…", within=self.page.locator(panel)).click()
        dialog = self.page.locator("dialog.figure[open]")
        dialog.locator("img").wait_for()
        return dialog

    def drag(self, key, pixels, seconds=0.3, midway=None, student=0):
        self.thumb(key, student).scroll_into_view_if_needed()
        box = self.thumb(key, student).bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        steps = round(seconds * 20)
        for step in range(1, steps + 1):
            self.page.mouse.move(x + pixels * step / steps, y)
            self.page.wait_for_timeout(50)
            if midway and step == steps // 2:
                midway()
        self.page.mouse.up()
        return self

    def click_plot(self, x, y):
        at = self.page.evaluate(
            """([x, y]) => {
              const plot = document.querySelector('.js-plotly-plot');
              const box = plot.getBoundingClientRect();
              const {xaxis, yaxis} = plot._fullLayout;
              const pixel = (axis, value) => axis._offset + axis.d2p(value);
              return [box.left + pixel(xaxis, x), box.top + pixel(yaxis, y)];
            }""",
            [x, y],
        )
        self.page.mouse.click(*at)
        return self.settle()

    def add_latency(self, milliseconds, bytes_a_second=-1):
        network = self.page.context.new_cdp_session(self.page)
        network.send("Network.enable")
        conditions = {"downloadThroughput": bytes_a_second, "uploadThroughput": bytes_a_second}
        network.send(
            "Network.emulateNetworkConditions",
            {"offline": False, "latency": milliseconds, **conditions},
        )
        return network

    def count_redraws(self):
        """Counts the redraws of the main plot that change its curves while the mouse is down."""
        self.page.evaluate(
            """() => {
              const plot = document.querySelector('.js-plotly-plot');
              const curves = () => `${plot.data.find((trace) => trace.meta === 'ensemble').y}`;
              let down = false, last = curves();
              window.redraws = 0;
              const pressed = () => { down = true; window.began = performance.now(); };
              addEventListener('pointerdown', pressed, true);
              addEventListener('pointerup', () => (down = false), true);
              plot.on('plotly_afterplot', () => {
                const inTime = performance.now() - window.began <= (window.within ?? Infinity);
                if (down && inTime && curves() !== last) window.redraws++;
                last = curves();
              });
            }"""
        )

    def traces(self, meta=None):
        return [t for t in self.page.evaluate(TRACES) if meta in (None, t["meta"])]

    def curve(self, meta):
        trace = self.traces(meta)[0]
        return np.array(trace["x"], float), np.array(trace["y"], float)

    def wait_for_text(self, text):
        self.page.get_by_text(text).filter(visible=True).first.wait_for()

    def download(self, name, role="button", exact=False):
        with self.page.expect_download() as pending:
            self.reach(name, role, exact).click()
        return pending.value.path().read_bytes()

    @property
    def query(self):
        return {key: texts[0] for key, texts in parse_qs(urlsplit(self.page.url).query).items()}

    @property
    def sentence(self):
        return self.page.locator(".sentence").text_content()

    @property
    def alerts(self):
        return self.page.get_by_role("alert").all_inner_texts()
