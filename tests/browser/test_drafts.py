"""No draft or kept lesson is lost: to full storage, to other files, or to another tab."""

import json
import tomllib

import pytest

from tests.browser.test_access import serious
from tests.browser.test_editor import ADD, DENIED, alerted, begin, choose_file, downloaded, field
from tests.released.records import recorded
from tests.released.test_lessons import LESSONS

KEY = "ensemble-lab-draft"
FILL = """() => {
  for (let size = 1 << 22, n = 0; size;) {
    try { localStorage.setItem(`filler${n++}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""
UNFILED, FILED = "has changes that are in no file", "has no changes since"
LINKED = f"?lesson=link&step=1#{LESSONS['packed']}"


def draft(title, *steps):
    return {"title": title, "step": [{"title": one, "link": "start"} for one in steps]}


def opened_on(lab, stored):
    text = json.dumps({"format": 1} | stored)
    lab.open("lessons").page.evaluate("([key, text]) => (localStorage[key] = text)", [KEY, text])
    return lab.open("lessons")


def open_file(lab, title):
    choose_file(lab, f'format = 1\ntitle = "{title}"\n[[step]]\ntitle = "a"\nlink = "xor"'.encode())
    lab.until("title => document.querySelector('.editor input').value === title", title)


def reloaded(lab):
    lab.page.reload()
    return lab.settle()


def earlier(lab):
    lab.page.locator(".earlier").evaluate("fold => (fold.open = true)")
    return [text.strip() for text in lab.page.locator(".earlier p").all_inner_texts()]


def other_tab(lab):
    return type(lab)(lab.page.context.new_page(), lab.url).open("lessons")


def given(table):
    """Less the keys that a file leaves out."""
    unset = ("", None, 0, {})
    steps = [{k: v for k, v in step.items() if v not in unset} for step in table.get("step", [])]
    return table["title"], table.get("about", ""), steps


def test_released_drafts_open_whole_and_outlast_an_edit(lab):
    stored = recorded("drafts")
    assert given(downloaded(opened_on(lab, stored))) == given(stored)
    lab.press("New lesson")
    assert len(earlier(reloaded(lab))) == len(stored["earlier"]) + 1
    for one in [stored, *stored["earlier"]]:
        file = lab.download(f"Download “{one['title']}”")
        assert given(tomllib.loads(file.decode())) == given(one)


def test_full_storage_erases_nothing_and_the_user_can_make_room(lab):
    old = [draft("Long", *["x" * 100] * 9), draft("Old", "a")]
    opened_on(lab, draft("Mine", "a") | {"earlier": old}).page.evaluate(FILL)
    open_file(lab, "New")
    assert "will not store the draft" in lab.page.locator(".banner").inner_text()
    alerted(lab, "deleting some makes room")
    other = other_tab(lab)
    assert field(other, "Lesson title").input_value() == "Mine" and len(earlier(other)) == 2
    assert len(earlier(lab)) == 3 and not serious(lab)
    assert len(earlier(lab.press("Delete “Long”, 9 steps").press("Undo"))) == 3
    assert "will not store" not in "".join(lab.press("Delete “Long”, 9 steps").alerts)
    assert earlier(reloaded(lab)) == ["“Mine”, 1 step (in no file)", "“Old”, 1 step (in no file)"]
    assert field(lab, "Lesson title").input_value() == "New"


def test_a_written_draft_outlasts_twelve_files(lab):
    opened_on(lab, draft("Mine", "a", "b"))
    for n in range(12):
        open_file(lab, f"File {n}")
    files = [f"“File {n}”, 1 step" for n in reversed(range(11))]
    assert earlier(reloaded(lab)) == [*files, "“Mine”, 2 steps (in no file)"]
    lesson = downloaded(lab.press("Bring back “Mine”, 2 steps"))
    assert given(lesson) == given(draft("Mine", "a", "b"))


def test_the_editor_shows_when_changes_are_in_no_file(lab):
    def said():
        return lab.page.locator(".filing").text_content()

    begin(lab).press(ADD).press("Edit the lesson", "link")
    assert UNFILED in said()
    downloaded(lab)
    assert FILED in said()
    reloaded(lab)
    assert FILED in said()
    lab.add_latency(500)
    with lab.page.expect_download():  # the file lacks what is typed while it is on its way
        lab.page.get_by_role("button", name="Download the file").click()
        field(lab, "Lesson title").fill("Changed")
    assert UNFILED in said()
    open_file(lab, "From a file")
    assert FILED in said() and earlier(lab) == ["“Changed”, 1 step (in no file)"]


def test_kept_lessons_and_their_links_outlast_a_reload(lab):
    cards = lab.page.locator('[data-lesson="link"]')
    opened_on(lab, draft("Mine", "a")).press("Share a link")
    second = lab.page.locator("dialog[open] .address").text_content().removeprefix(lab.url)
    lab.open(LINKED).press("Keep this lesson", "link")
    lab.open(second).press("Finish ›", "link").press("All lessons", "link")
    lab.press("Keep this lesson: Mine")
    reloaded(lab).wait_for_text("Five-minute tour")
    assert cards.locator("h3").all_inner_texts() == ["Mine", "Week 9: bagging"]
    assert field(lab, "Lesson title").input_value() == "Mine" and not serious(lab)
    file = tomllib.loads(lab.download("Download: Week 9: bagging").decode())
    assert len(file["step"]) == 4
    lab.press("Share a link: Week 9: bagging")
    assert lab.page.locator("dialog[open] .address").text_content() == lab.url + LINKED
    lab.press("Close").press("Start the lesson “Week 9: bagging”", "link")
    lab.wait_for_text("step 1 of 4")
    lab.press("Lesson kept", "link").press("Delete: Mine").press("Undo")
    lab.press("Delete: Week 9: bagging")
    assert cards.locator("h3").all_inner_texts() == ["Mine"]
    reloaded(lab).wait_for_text("Five-minute tour")
    assert cards.locator("h3").all_inner_texts() == ["Mine"]


def test_a_lesson_that_cannot_be_stored_is_not_called_kept(lab):
    lab.page.add_init_script(DENIED)
    lab.open(LINKED).press("Keep this lesson", "link")
    alerted(lab, "download the lesson before you reload")
    assert "kept in" not in lab.page.locator('[data-lesson="link"]').inner_text()
    lab.press("Start the lesson “Week 9: bagging”", "link")
    assert lab.page.locator(".to-editor").inner_text() == "Keep this lesson"


@pytest.fixture
def two_tabs(lab):
    """The first has its cursor in the middle of the second step's words."""
    opened_on(lab, draft("Mine", "a", "b", "c")).page.locator(".toggle").nth(1).click()
    field(lab, "Words").fill("13")
    field(lab, "Words").press("ArrowLeft")
    return lab, other_tab(lab)


def test_the_open_form_and_its_cursor_stay_with_their_step(two_tabs):
    lab, other = two_tabs
    changes = [("Move step 2 up", 1), ("Move step 1 down", 2), ("Remove step 1", 1), ("Undo", 2)]
    for press, place in changes:
        other.press(press)
        lab.wait_for_text(f"{place}. b")
        assert field(lab, "Step title").input_value() == "b"
    lab.page.keyboard.type("2")
    assert [step.get("says") for step in downloaded(lab)["step"]] == [None, "123", None]


@pytest.mark.parametrize("press", ["Remove step 2", "Edit a copy: Five-minute tour"])
def test_the_open_form_closes_when_its_step_is_gone(two_tabs, press):
    lab, other = two_tabs
    other.press(press)
    lab.page.locator(".draft-steps").get_by_text("2. b").wait_for(state="detached")
    assert not lab.page.locator(".step-form").count()
