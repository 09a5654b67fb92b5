"""Files that need no server, opened from disk and in a sandbox. None may make a request."""

import html
from dataclasses import replace

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe

import theory
from components.framework.links import from_link
from components.lessons.file import read_lesson
from components.offline.files import LESSON_LIMITS, VIEW_LIMITS, lesson_file, view_file
from components.views.catalog import VIEWS

MARKUP = "</script><!--<img src=x>"
LESSON = f"""format = 1
title = "Week 9 {MARKUP}"

[[step]]
title = "A prediction"
link = "large-ensemble?c=0.3&K=10&simulate=off"
says = "The ensemble’s error is {{{{ensemble}}}}. {MARKUP}"
asks = "Is that better?"
answer = "It is."
controls = ["c"]

[[step]]
title = "Training"
link = "networks?K=3&epochs=4&epoch=0"
action = "play"

[[step]]
title = "An exercise"
link = "large-ensemble?c=0&K=1&simulate=off"
asks = "How many students are there?"
check = "K"
answer = "Just one."
"""

pytestmark = pytest.mark.usefixtures("client")  # Dash's layouts need an application


@pytest.fixture
def on_disk(visit, tmp_path):
    """Opens a file in a browser that has no network."""
    labs = []

    def opened(content, **context):
        (tmp_path / "file.html").write_bytes(content)
        labs.append(visit(f"{tmp_path.as_uri()}/", offline=True, **context))
        return labs[-1]

    yield opened
    for lab in labs:
        assert all(request.is_navigation_request() for request in lab.requests)


@pytest.fixture(scope="module")
def lesson(client):
    limits = replace(LESSON_LIMITS, seconds=1.5)
    return lesson_file("week9", read_lesson(LESSON.encode()), "", limits).html


def exported(name, query, controls):
    view, limits = VIEWS[name], replace(VIEW_LIMITS, seconds=0.5)
    return view_file(view, from_link(view, query)[0], controls, limits).html


def test_a_view_is_saved_by_its_dialog_and_works_from_disk(lab, on_disk):
    lab.open("large-ensemble?trials=10&K=5")
    lab.box("sigma2").fill("0.3")  # without Enter
    lab.page.get_by_text("Share and save", exact=True).click()
    lab.press("Interactive page…")
    menus = lab.page.locator("dialog[open] select")
    assert [menus.nth(k).input_value() for k in (0, 1)] == ["c", "lambda"]
    menus.nth(1).select_option("")
    file = on_disk(lab.download("Save page")).open("file.html")
    lab.wait_for_text("Saved large-ensemble.html")
    assert file.sentence == lab.sentence and file.page.locator("math, [data-term]").count() > 2
    assert "σ²\xa0=\xa00.3" in file.page.locator(".file-notes").inner_text()
    assert file.page.locator("[data-param]").count() == 1
    assert not file.page.locator(
        'nav, .page-tools .menu, [data-action="figure"], [data-action="intent"], main a'
    ).count()

    file.type("c", "0,402")
    assert file.box("c").input_value() == "0.4" and file.traces("simulation-ensemble")
    exact = theory.generalization_error(theory.Ensemble(1, 0.3, 0.05, 0, 0.4, size=5))
    assert file.curve("cursor")[1] == pytest.approx(exact, rel=1e-6)
    assert "not “2”" in file.type("c", "2").alerts[0]
    file.click_plot(0.7, 0.2)
    assert file.box("c").input_value() == "0.7" and not file.alerts
    found = Axe().run(file.page).response["violations"]
    assert not [rule["id"] for rule in found if rule["impact"] in ("serious", "critical")]


def test_the_dialog_waits_for_a_busy_server_and_shows_a_refusal(lab):
    replies = [(503, "Busy."), (400, "That is too much.")]

    def answer(route):
        status, body = replies.pop(0)
        route.fulfill(status=status, body=body, content_type="text/plain")

    lab.open("xor?epochs=10").page.route("**/export/xor.html?*", answer)
    lab.page.get_by_text("Share and save", exact=True).click()
    lab.press("Interactive page…")
    lab.page.get_by_role("button", name="Save page").dblclick()
    lab.wait_for_text("That is too much.")
    assert lab.alerts == ["The page could not be made. That is too much."] and not replies
    lab.problems[:] = [one for one in lab.problems if "Failed to load resource" not in one]


def test_nothing_of_other_settings_stays_on_the_screen(on_disk):
    file = on_disk(exported("large-ensemble", "trials=2", "lambda")).open("file.html")
    before = file.curve("ensemble")[1]
    assert file.traces("simulation-ensemble")
    file.thumb("lambda").press("End")
    assert not np.allclose(file.settle().curve("ensemble")[1][:100], before[:100])
    assert not file.traces("simulation-ensemble")
    file.wait_for_text("only at λ = 0.05")
    file.press("Projector")
    assert file.box("lambda").input_value() == "10"


def test_a_lesson_is_given_with_a_clicker_and_keeps_its_place(on_disk, lesson):
    file = on_disk(lesson, viewport={"width": 1024, "height": 768}).open("file.html")
    page = file.page
    assert MARKUP in page.title() and MARKUP in page.locator(".lesson").inner_text()
    file.press("Projector")
    assert not page.get_by_text("It is.").is_visible()
    page.keyboard.press("PageDown")
    file.wait_for_text("It is.")
    page.keyboard.press("PageDown")
    file.wait_for_text("After 0 epochs")
    assert page.locator(".thumbnails canvas").count() == 3
    assert not page.locator(".point-tools").count()
    page.keyboard.press("PageDown")
    file.wait_for_text("After 4 epochs")
    page.reload()
    file.wait_for_text("After 0 epochs")
    assert page.locator("html").get_attribute("data-mode") == "present"
    page.keyboard.press("PageUp")
    file.wait_for_text("Is that better?")
    for key, shown in (("PageDown", True), ("PageUp", False)):
        page.keyboard.press(key)
        assert bool(file.settle().traces("ensemble")) == shown
    for _ in range(7):  # past the end, and without a pause
        page.keyboard.press("PageDown")
    file.wait_for_text("End of the lesson")
    page.keyboard.press("PageUp")
    file.wait_for_text("Just one.")
    assert "step 3 of 3" in page.locator(".lesson").inner_text()


@pytest.mark.parametrize("source", ["src", "srcdoc"])
def test_in_a_sandbox(on_disk, lesson, tmp_path, source):
    file = on_disk(lesson)
    value = "file.html" if source == "src" else html.escape(lesson.decode())
    host = f'<iframe sandbox="allow-scripts" width="1200" height="700" {source}="{value}"></iframe>'
    (tmp_path / "host.html").write_text(f'<meta charset="utf-8">{host}', "utf-8")
    file.page.goto(f"{file.url}host.html")
    entries, frame = file.page.evaluate("history.length"), file.page.frame_locator("iframe")
    frame.get_by_role("button", name="Reveal").click()
    frame.get_by_role("slider").press("Home")
    frame.locator('[aria-valuetext="0"]').wait_for()
    frame.locator('a[rel="next"]').click()
    frame.locator('main[aria-busy="false"] .heatmaplayer image').first.wait_for()
    frame.locator('a[rel="next"]').dblclick()  # it plays first
    frame.get_by_label("Your answer").fill("1")
    frame.get_by_label("Your answer").press("Enter")
    frame.get_by_text("Just one.").wait_for()
    assert file.page.evaluate("history.length") == entries
