"""Editing data points by mouse, keyboard and touch."""

import numpy as np
import pytest
from pytest import approx

SMALL = "forests?K=5&points=20&edits=add1_2.5_-2.5_0"  # one point at a known, lonely place
PIXEL = """([x, y]) => {
  const plot = document.querySelector('.main .plot');
  const box = plot.getBoundingClientRect(), {xaxis, yaxis} = plot._fullLayout;
  return [box.left + xaxis._offset + xaxis.d2p(x), box.top + yaxis._offset + yaxis.d2p(y)];
}"""


def edits(lab):
    return lab.settle().query.get("edits", "")


def place(lab):
    return np.array(edits(lab).split("_")[1:3], float)


def test_a_drag_is_one_step_of_undo_and_of_the_history_and_never_a_zoom(lab):
    page = lab.open(SMALL).page
    entries = page.evaluate("history.length")
    page.mouse.move(*page.evaluate(PIXEL, [2.5, -2.5]))
    page.mouse.down()
    for step in np.linspace(2, -1, 6):
        page.mouse.move(*page.evaluate(PIXEL, [step, -step]))
        page.wait_for_timeout(100)
    ring = page.locator(".point-ring").bounding_box()
    assert [ring["x"] + 14, ring["y"] + 14] == approx(page.evaluate(PIXEL, [-1, 1]), abs=2)
    page.mouse.up()
    assert place(lab) == approx([-1, 1], abs=0.03)
    assert page.evaluate("history.length") == entries + 1
    assert not page.get_by_role("button", name="Reset zoom").count()
    page.keyboard.press("Control+z")
    assert edits(lab) == "add1_2.5_-2.5_0"


@pytest.mark.parametrize(
    ("link", "start", "aim"),
    [
        ("start?edits=add1_0.75_2", (0.75, 2), (0.7, 1.2)),
        ("start?story=6&edits=add1_0.75_6", (0.75, 6), (0.7, 1.2)),
        ("start?learner=trees&edits=add1_0.75_-1.9", (0.75, -1.9), (0.7, 1.2)),
        ("networks?epochs=20&points=20&edits=add1_2.5_-2.5_0", (2.5, -2.5), (-1, 1.2)),
        (SMALL, (2.5, -2.5), (-1, 1.2)),
    ],
)
def test_with_fitted_axes_a_dragged_point_lands_where_it_was_aimed(lab, link, start, aim):
    page = lab.open(f"{link}&fit=on").page
    y_range = "document.querySelector('.main .plot')._fullLayout.yaxis.range"
    before, pixels = page.evaluate(y_range), [page.evaluate(PIXEL, at) for at in (start, aim)]
    page.mouse.move(*pixels[0])
    page.mouse.down()
    for pixel in np.linspace(*pixels, 6)[1:]:
        page.mouse.move(*pixel)
        lab.settle()
    held = page.evaluate(y_range)
    page.mouse.up()
    assert place(lab) == approx(aim, abs=0.05) and held == before
    dropped = page.evaluate(y_range)
    page.reload()
    assert dropped == approx(lab.settle().page.evaluate(y_range))


def test_the_tools_and_undo_over_a_slow_link(lab):
    page = lab.open(SMALL).page
    lab.add_latency(200)
    page.mouse.dblclick(*page.evaluate(PIXEL, [2.5, -2.5]))
    page.get_by_role("button", name="Add 0").click()
    page.mouse.click(*page.evaluate(PIXEL, [2.5, 2.5]))
    page.get_by_role("button", name="Remove").click()
    page.mouse.click(*page.evaluate(PIXEL, [2.5, 2.5]))
    page.get_by_role("button", name="Clear my edits").click()
    page.get_by_role("button", name="Undo").dblclick()
    lab.until("location.search.includes('add2')")
    assert edits(lab).startswith("add1_2.5_-2.5_1,add2_")
    chasing = page.locator(".thumbnails .outlined").count()
    assert page.locator('[data-slot="members"] p').inner_text().startswith(f"{chasing} of 5 trees")
    assert lab.press("Reset").alerts == ["That cleared 2 edits, which Undo brings back."]
    assert len(lab.press("Undo").curve("edited")[0]) == 2


def test_by_keyboard_alone(lab):
    page = lab.open("networks?epochs=20&points=20").page
    spoken = page.locator(".point-layer [role=status]")
    page.get_by_role("button", name="Flip").focus()
    page.keyboard.press("Shift+Tab")
    first = spoken.text_content()
    page.keyboard.press("Shift+ArrowRight")
    assert first.startswith("On point") and spoken.text_content() != first
    page.keyboard.press("a")
    start, label = place(lab), int(edits(lab)[-1])
    for key in ("ArrowUp", "ArrowUp", "ArrowLeft", "f"):
        page.keyboard.press(key)
    assert place(lab) - start == approx([-0.15, 0.3], abs=0.01)
    assert spoken.text_content().startswith("Flipped. On added point 1")
    assert int(edits(lab)[-1]) == 1 - label
    page.keyboard.press("Delete")
    assert not edits(lab)


def test_a_finger_drags_a_point_near_it_and_scrolls_elsewhere(visit, site):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
    lab = visit(site.url, **phone).open(SMALL)
    page, screen = lab.page, lab.page.context.new_cdp_session(lab.page)

    def swipe_up(x, y):
        for step in range(6):
            kind, finger = "touchMove" if step else "touchStart", {"x": x, "y": y - 12 * step}
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
            page.wait_for_timeout(50)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    x, y = page.evaluate(PIXEL, [2.5, -2.5])
    page.touchscreen.tap(x - 18, y)
    assert edits(lab) == "add1_2.5_-2.5_1"
    lab.press("Move")
    swipe_up(x - 18, y)
    moved = place(lab)
    assert page.evaluate(PIXEL, [*moved]) == approx([x, y - 60], abs=2)
    assert page.evaluate("scrollY") == 0
    swipe_up(*page.evaluate(PIXEL, [-2.8, -2.8]))
    assert page.evaluate("scrollY") > 0 and (place(lab) == moved).all()


def test_a_bad_link_is_explained_once(lab):
    (message,) = lab.open("forests?K=3&edits=flip3,move2_9_0").alerts
    assert "“move2_9_0”" in message and "from -3 to 3" in message


def test_the_small_maps_are_large_and_in_the_first_screen(visit, site):
    lab = visit(site.url, viewport={"width": 1366, "height": 768})
    for view, count in (("networks?epochs=20", 17), ("forests", 20), ("xor", 4)):
        box = lab.open(view).page.locator(".thumbnails button").nth(count - 1).bounding_box()
        assert box["width"] >= 90 and box["y"] + box["height"] <= 768
