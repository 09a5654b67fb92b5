"""What must be in sight on a laptop, a phone and a projector."""

import pytest

from components.lessons.file import checked, packed
from components.views.catalog import VIEWS

TOUCH = {"has_touch": True, "is_mobile": True}
PHONE = {"viewport": {"width": 390, "height": 844}, **TOUCH}
PLOTTED = [name for name, view in VIEWS.items() if view.main]
ON_TOP = """(part) => {
  const { left, right, top, bottom } = part.getBoundingClientRect();
  return [top + 2, bottom - 2].every((y) =>
    part.contains(document.elementFromPoint((left + right) / 2, y)));
}"""
CLIPPED = """() => [...document.querySelectorAll('h1, .in-words, .sentence, .title, .name, .hint')]
  .filter((part) => part.clientWidth > 1)
  .filter((p) => p.scrollHeight > p.clientHeight + 4 || p.scrollWidth > p.clientWidth + 1)
  .map((part) => part.textContent)"""


def in_sight(part):
    return part.evaluate(ON_TOP)


@pytest.mark.parametrize("name", PLOTTED)
def test_a_laptop_shows_the_words_whole_and_each_control_in_one_row(lab, name):
    lab.open(f"{name}?seed=0")
    assert not lab.page.evaluate(CLIPPED)
    for control in lab.page.locator(".rail > .control:visible").all():
        box = control.bounding_box()
        assert box["height"] <= 40 and box["y"] + box["height"] <= 768
    assert not lab.page.locator(".control .help:visible").count()


def test_a_phones_first_screen_has_figure_1_and_its_sliders(visit, site):
    lab = visit(site.url, **PHONE).open("large-ensemble")
    assert in_sight(lab.page.locator(".main .plot"))
    assert sum(map(in_sight, lab.page.locator(".rail > .control .slider").all())) >= 4
    lab.control("lambda").locator("input").tap()
    assert lab.control("lambda").locator(".help").is_visible()


@pytest.mark.parametrize("name", PLOTTED)
def test_the_pinned_plot_takes_at_most_half_of_a_phone(visit, site, name):
    lab = visit(site.url, **PHONE).open(f"{name}?seed=0")
    assert lab.page.locator(".main").bounding_box()["height"] <= 844 / 2
    assert not lab.page.evaluate(CLIPPED)


def test_two_badges_leave_a_phones_title_whole(visit, site):
    lab = visit(site.url, **PHONE).open("large-ensemble?sampling=bootstrap&c=0&simulate=off")
    assert not lab.page.evaluate(CLIPPED)


@pytest.mark.parametrize("height", [390, 340])
@pytest.mark.parametrize("address", ["?lesson=quick&step=1", "?lesson=tour&step=5", "weights"])
def test_nothing_covers_a_slider_on_a_phone_held_sideways(visit, site, address, height):
    lab = visit(site.url, viewport={"width": 844, "height": height}, **TOUCH).open(address)
    sliders = lab.page.locator(".rail .slider:visible").all()
    assert sliders
    for slider in sliders:
        slider.evaluate("slider => slider.scrollIntoView({block: 'end'})")
        lab.page.evaluate("scrollBy(0, 1)")
        assert in_sight(slider)
        assert lab.page.locator(".main .plot").bounding_box()["y"] > -40


def test_the_sliders_stay_beside_the_plots_further_down(lab):
    lab.open("learning-curves").page.locator('[data-panel="sources"]').scroll_into_view_if_needed()
    assert lab.page.evaluate("scrollY") > 300 and in_sight(lab.control("lambda").locator(".slider"))


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
def test_a_projector_shows_the_whole_qr_code_of_a_long_link(visit, site, size):
    words = " ".join(str(k**3) for k in range(120))
    lesson = checked({"title": "Long", "step": [{"title": "A", "link": "weights", "says": words}]})
    lab = visit(site.url, viewport=dict(zip(("width", "height"), size, strict=True)))
    code = (
        lab.open(f"?lesson=link&step=1&mode=present#{packed(lesson)}")
        .share()
        .page.locator(".share img")
    )
    assert in_sight(code) and code.bounding_box()["height"] >= 330
    assert in_sight(lab.page.get_by_role("button", name="Copy link"))


@pytest.mark.parametrize("size", [{}, PHONE], ids=["laptop", "phone"])
def test_a_table_opens_in_sight_and_follows_the_sliders(visit, site, size):
    lab = visit(site.url, **size).open("large-ensemble?simulate=off").press("Table of numbers")
    cell = lab.page.locator(".main .numbers td").nth(1)
    before = cell.inner_text()
    assert in_sight(cell)
    assert lab.type("sigma2", "0.5") and cell.inner_text() != before
    assert not lab.press("Back to the plot").page.locator(".numbers td").count()


def test_the_typeface_is_ours(lab):
    lab.open("large-ensemble")
    loaded = "[...document.fonts].filter((f) => f.status === 'loaded').map((f) => f.family)"
    assert "Lab Sans" in lab.page.evaluate(f"document.fonts.ready.then(() => {loaded})")
    assert all(request.url.startswith(lab.url) for request in lab.requests)
