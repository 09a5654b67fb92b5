"""Reveals, playing and exercises, by keys and by buttons."""

from components.lessons.file import checked, packed
from components.lessons.student_copy import student_copy
from tests.browser.test_access import PHONE, serious

STEPS = [
    {"title": "First", "link": "landscape?K=3"},
    {
        "title": "Guess",
        "link": "xor?epoch=5&K=4",
        "asks": "Well?",
        "answer": "So.",
        "action": "play",
    },
    {"title": "Last", "link": "large-ensemble?c=0.3&simulate=off", "asks": "Why?"},
]
PACKED = packed(checked({"title": "Mine", "step": STEPS}))


def shown(lab):
    page = lab.settle().page
    return page.locator("h1").inner_text(), page.locator(".sentence").is_visible()


def test_back_reverses_forward_and_quick_presses_all_count(lab):
    page = lab.open(f"?lesson=link&step=1#{PACKED}").page
    lab.add_latency(150)
    for key in ("PageDown", "ArrowRight", "Space", "PageDown"):
        page.keyboard.press(key)
    lab.wait_for_text("step 3 of")
    assert shown(lab) == ("Last", False)
    page.keyboard.press("PageUp")
    lab.until("location.pathname.endsWith('xor') && !/epoch=5&/.test(location.search)")
    assert shown(lab) == ("Guess", True) and lab.box("epoch").input_value() == "1000"
    assert shown(lab.press("‹ Back", "link")) == ("Guess", True) and lab.query["epoch"] == "5"
    assert shown(lab.press("‹ Back", "link")) == ("Guess", False)
    assert shown(lab.press("‹ Back", "link")) == ("First", True)
    page.get_by_role("link", name="Next").dblclick()
    lab.wait_for_text("So.")
    assert shown(lab.press("Projector")) == ("Guess", True)


def test_the_count_of_steps_stays_on_one_line(lab):
    page = lab.open(
        f"?lesson=link&step=1#{packed(checked({'title': 'Week 9', 'step': STEPS}))}"
    ).page
    for letters in range(6, 24):
        page.locator(".lesson-title").evaluate("(e, text) => e.textContent = text", "n" * letters)
        assert page.get_by_text("step 1 of 3").evaluate("(e) => e.getClientRects().length") == 1
        assert page.get_by_text("step 1 of 3", exact=True).count() == 1


def test_nothing_gives_a_prediction_away(lab):
    page = lab.open("?lesson=tour&step=7&fit=off").page
    before = page.locator("main").aria_snapshot() + page.locator("main").inner_text() + page.title()
    height = page.locator(".main .plot").bounding_box()["height"]
    assert not lab.traces() and not page.locator(".annotation").count() and not serious(lab)
    after = lab.press("Reveal").page.locator("main").inner_text()
    for telling in ("0.456", "overfitting", "Optimum", "↑"):
        assert telling in after and telling not in before
    assert page.locator(".main .plot").bounding_box()["height"] == height


def test_a_rehearsal_does_not_spoil_the_next_time(lab):
    page = lab.open("start?c=0.5").page
    for _ in range(2):
        lab.press("Teach", "link").press("Start the lesson “Five-minute tour”", "link").press(
            "Next ›", "link"
        )
        assert not page.locator(".answer").is_visible()
        lab.press("Reveal").press("Leave", "link")


def test_reset_share_and_leave(visit, site):
    lab = visit(site.url, permissions=["clipboard-read", "clipboard-write"])

    def shared():
        lab.share().press("Copy link").press("Close")
        return lab.page.evaluate("navigator.clipboard.readText()").removeprefix(site.url)

    lab.open("?lesson=tour&step=5&mode=present")
    assert shared() == "?lesson=tour&step=5"
    lab.type("K", "3")
    assert "K=3" in shared()
    assert lab.press("Reset").query["K"] == "10" and shared() == "?lesson=tour&step=5"
    lab.box("K").fill("7")
    query = lab.press("Leave", "link").query
    assert (query["K"], query["c"]) == ("7", "0.3") and "lesson" not in query


def test_a_students_copy_says_what_it_hides_and_leave_does_not_show_it(lab):
    asked = {"title": "Best", "link": "large-ensemble?lambda=0.1&simulate=off", "asks": "Which?"}
    steps = [asked | {"choices": ["Low", "High"], "correct": 1}, asked | {"check": "optimum-at"}]
    copy = packed(student_copy(checked({"title": "Mine", "step": steps})))
    page = lab.open(f"?lesson=link&step=1#{copy}").page
    caption = page.locator(".main .key").evaluate("(e) => getComputedStyle(e, '::before').content")
    assert "The plot is hidden" in caption
    lab.press("Next ›", "link").press("Leave", "link").wait_for_text("Lessons on this site")
    assert "0.179" not in page.locator("main").inner_text()


def test_an_exercise_checks_its_answer(lab):
    page = lab.open("?lesson=exercises&step=1").page
    box, answer = page.get_by_label("Your answer"), page.locator(".answer")
    assert lab.traces("ensemble") and not serious(lab)
    for text, verdict in {"0.3": "too high", "−1/9": "too low", "about": "not a number"}.items():
        box.fill(text)
        box.press("Enter")
        assert verdict in page.locator(".verdict").inner_text() and not answer.is_visible()
    box.fill("17,9 %")
    lab.press("Projector")
    assert box.input_value() == "17,9 %"
    lab.press("Check").press("Leave projector mode").press("Next ›", "link")
    assert not box.input_value() and not answer.is_visible()
    assert "0.410" in lab.press("Show the answer").page.locator(".answer").inner_text()
    lab.press("‹ Back", "link")
    assert page.locator(".verdict").inner_text() == "Right." and "0.179" in answer.inner_text()


def test_on_a_phone_the_buttons_stay_in_reach(visit, site):
    lab = visit(site.url, color_scheme="dark", **PHONE).open("?lesson=quick&step=2")
    page = lab.page
    assert page.evaluate("document.documentElement.scrollWidth") <= 360 and not serious(lab)
    leave = page.get_by_role("link", name="Leave").bounding_box()
    for y in (0, 900):
        page.evaluate("(y) => scrollTo(0, y)", y)
        for control in (page.get_by_role("button", name="Reveal"), page.locator("a[rel=next]")):
            box = control.bounding_box()
            assert min(box["width"], box["height"]) >= 44
            assert leave["y"] + 200 < box["y"] <= 740 - box["height"]
    assert lab.press("Reveal").page.locator(".answer").bounding_box()["y"] >= -1
