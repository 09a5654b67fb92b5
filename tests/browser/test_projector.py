"""Lessons and the story on a projector, given with a clicker."""

import pytest

from components.lessons.file import checked, packed
from components.lessons.library import BUILT_IN, Library
from components.lessons.step_links import read_step_link

SCREENS = [{"width": 1024, "height": 768}, {"width": 1280, "height": 720}]
DRAWN_TO_SIZE = """() => {
  const plot = document.querySelector('.main .plot');
  return plot.layout.width === plot.clientWidth && plot.layout.height === plot.clientHeight;
}"""
# What scrolls, is cut off, leaves the screen or overlaps another part.
FAULTS = """(mayScroll) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const name = (part) => part.className || part.tagName;
  const parts = all('h1, .page-tools, .main, .words, .rail, .thumbnails, .sentence, .place, '
    + '.steps > :not([hidden])');
  const faults = [document.documentElement, ...all('.main :is(.title, .under-plot)'), ...parts]
    .filter((part) => !part.matches(mayScroll))
    .filter((p) => p.scrollHeight > p.clientHeight + 1 || p.scrollWidth > p.clientWidth + 1)
    .map((part) => `${name(part)} overflows`);
  parts.forEach((part, k) => {
    const a = part.getBoundingClientRect();
    if (a.bottom > innerHeight || a.right > innerWidth) faults.push(`${name(part)} is off screen`);
    for (const other of parts.slice(0, k)) {
      const b = other.getBoundingClientRect();
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1) faults.push(`${name(part)} covers ${name(other)}`);
    }
  });
  return faults;
}"""


def assert_fits(lab, what, may_scroll="none", has_plot=True):
    for screen in SCREENS:
        lab.page.set_viewport_size(screen)
        if has_plot:
            lab.until(DRAWN_TO_SIZE)
            plot = lab.page.locator(".main .plot").bounding_box()
            assert plot["height"] >= screen["height"] / 2 and plot["width"] >= 550, (what, screen)
        assert not lab.page.evaluate(FAULTS, may_scroll), (what, screen)


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_step_fits_and_is_given_with_one_key(lab, name):
    page = lab.open(f"?lesson={name}&step=1&mode=present").page
    for number, step in enumerate(Library().find(name).step, 1):
        lab.wait_for_text(f"step {number} of")
        assert lab.settle().query["mode"] == "present" and not any(lab.alerts)
        assert page.locator("h1").inner_text() == step.title and step.title in page.title()
        if not step.link:
            assert_fits(lab, step.title, has_plot=False)
            page.keyboard.press("PageDown")
            continue
        view, main = read_step_link(step.link)[0], page.locator(".main")
        assert main.get_attribute("data-panel") == (step.panel or view.main.id)
        assert all(lab.control(key).is_visible() for key in step.controls)
        if step.asks:
            names = {trace["meta"] for trace in lab.traces()}
            in_sight = step.answer_kind == "number" or step.show_plot
            assert (names <= {"truth", "data", "label-0", "label-1"}) != in_sight
            assert main.locator(".xtitle").is_visible() or step.panel == "gain"  # it has only ticks
            assert not page.locator(".answer").is_visible()
            assert_fits(lab, step.title)
            page.keyboard.press("PageDown")
            assert lab.settle().page.locator(".answer").inner_text()
            assert in_sight or {trace["meta"] for trace in lab.traces()} > names
        assert_fits(lab, step.title)
        if step.action:
            page.keyboard.press("PageDown")
            page.get_by_role("button", name="Pause").wait_for()
        page.keyboard.press("PageDown")
    lab.wait_for_text("That was the last step")


def test_a_lecturers_long_step_keeps_its_plot_and_its_text(lab):
    words = "<b>One</b>\ntwo " + "and so on, at great length " * 35
    step = {"title": "A long title " * 9, "link": "builder", "panel": "matrix", "says": words}
    lesson = checked({"title": "Week 9 " * 17, "step": [step]})
    lab.open(f"?lesson=link&step=1&mode=present#{packed(lesson)}")
    assert_fits(lab, "long", may_scroll=".words, .rail")
    assert lab.page.locator(".lesson .words").inner_text().startswith("<b>One</b>\ntwo and")
    assert lab.page.locator(".rail").bounding_box()["height"] > 150


@pytest.mark.parametrize("link", ["learning-noise", "landscape", "large-ensemble", "blend"])
def test_a_long_caption_is_whole_and_leaves_the_plot_still(lab, link):
    lesson = checked({"title": "Week 9", "step": [{"title": "A view", "link": link}]})
    page = lab.open(f"?lesson=link&step=1&mode=present#{packed(lesson)}").page
    heights = set()
    for key in ("Shift", "Home", "End"):
        page.locator(".rail").get_by_role("slider").first.press(key)
        assert_fits(lab.settle(), key, may_scroll=".rail")
        page.set_viewport_size(SCREENS[0])
        heights.add(page.locator(".main .plot").bounding_box()["height"])
    assert len(heights) == 1


def test_the_clicker_starts_the_lecture_and_tells_the_story(lab):
    keys = lab.open("lessons").press("Projector").page.keyboard
    keys.press("PageDown")
    lab.wait_for_text("Ensemble methods, step 1 of")
    lab.open("start?story=3&mode=present")
    keys.press("PageDown")
    lab.settle().thumb("K").focus()
    for key in ("PageDown", "Space", "PageUp"):
        keys.press(key)
    assert lab.settle().query["story"] == "5"
    lab.page.set_viewport_size(SCREENS[1])
    while "story" in lab.query:
        assert not lab.page.evaluate(FAULTS, "html"), lab.query["story"]
        keys.press("PageDown")
        lab.settle()
    assert lab.query["mode"] == "present"


@pytest.mark.parametrize("name", ["claims", "glossary"])
def test_pages_of_text_are_on_the_screen(lab, name):
    lab.page.goto(f"{lab.url}{name}?mode=present")
    assert lab.page.locator("tbody tr").first.bounding_box()["y"] < 400
