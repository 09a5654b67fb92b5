"""Draw each view's preview from its own plot, and the README's picture: `make previews`."""

from playwright.sync_api import sync_playwright

from components.framework.links import to_link
from components.server.previews import HEIGHT, SITE, WIDTH, picture_file
from components.views.catalog import HOME, VIEWS
from tests.support.lab import Lab
from tests.support.programs import launch_chromium
from tests.support.servers import ROOT, procfile_server

SCALE = 1.5
# The map of the chapters shows only the plot, which fills the right three fifths.
CARD = f"""
  body * {{ visibility: hidden; }}
  h1, .main .plot, .main .plot * {{ visibility: visible; }}
  .main .plot {{ position: fixed; inset: 2vh 1vw 2vh 41vw; height: 96vh !important; }}
  h1 {{ position: fixed; inset: 0 62vw 0 4vw; display: grid; align-content: center; gap: 1rem; }}
  h1 {{ font-size: 2rem !important; }}
  h1::before {{ content: "{SITE}"; color: var(--accent); font-size: 1.2rem; }}
"""
AT_REST = """() => !/\\d+ of \\d+ trials/.test(document.querySelector('.status')?.textContent)
  && document.querySelector('main').ariaBusy === 'false'"""


def opened(browser, url, view, query="", **screen):
    lab = Lab(browser.new_context(**screen).new_page(), url)
    lab.open(f"{view.name}?{to_link(view, view.defaults.updated(view.opens_with))}{query}")
    lab.page.wait_for_timeout(2000)  # markers start once the page rests
    lab.until(AT_REST)
    return lab


def draw():
    card = {"width": round(WIDTH / SCALE), "height": round(HEIGHT / SCALE)}
    with procfile_server() as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for view in VIEWS.values():
            plotted = view if view.main else HOME
            screen = {"viewport": card, "device_scale_factor": SCALE}
            page = opened(browser, server.url, plotted, "&mode=embed", **screen).page
            page.locator("h1").evaluate("(h1, text) => h1.textContent = text", view.question)
            page.add_style_tag(content=CARD)
            page.wait_for_timeout(1500)
            page.screenshot(path=picture_file(view), quality=85)
            page.context.close()
        laptop = {"width": 1366, "height": 768}
        lab = opened(browser, server.url, VIEWS["large-ensemble"], viewport=laptop)
        lab.page.screenshot(path=ROOT / "docs" / "screenshot.png")


if __name__ == "__main__":
    draw()
