"""A lecturer writes a lesson in the editor."""

import tomllib

import pytest

from components.lessons.file import unpacked
from tests.browser.test_access import PHONE, serious
from tests.released.test_lessons import FILE

ADD = "Add this view as a step"
DENIED = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied'); }})"


def field(lab, label):
    return lab.page.get_by_label(label, exact=True)


def downloaded(lab):
    return tomllib.loads(lab.download("Download the file").decode())


def views_in(lesson):
    return [step["link"].partition("?")[0] for step in lesson["step"]]


def choose_file(lab, content):
    file = {"name": "week9.toml", "mimeType": "text/plain", "buffer": content}
    lab.page.locator(".editor input[type=file]").set_input_files(file)


def alerted(lab, text):
    lab.page.get_by_role("alert").filter(has_text=text).wait_for()


def begin(lab):
    """Sets out to write a lesson, which leads to Fig. 1."""
    return lab.open("lessons").press("Choose a view for a step", "link")


def test_only_someone_who_writes_a_lesson_is_offered_to_add_a_step(lab):
    add = lab.page.get_by_role("button", name=ADD)
    lab.open("lessons").press("Weights", "link")
    assert not add.count()
    begin(lab).press(ADD)
    lab.requests.clear()
    lab.open("weights").press(ADD).wait_for_text("Added as step 2")
    assert not any("/views/" in request.url for request in lab.requests)


@pytest.fixture
def editing(lab):
    """The editor, with one step open."""
    return begin(lab).press(ADD).press("Edit the lesson", "link")


def test_steps_come_from_two_tabs_and_outlast_a_reload(lab):
    begin(lab).press("Log y").box("c").fill("0.37")
    lab.page.get_by_role("button", name=ADD).dblclick()
    lab.wait_for_text("Added as step 1")
    other = type(lab)(lab.page.context.new_page(), lab.url).open("lessons")
    lab.open("weights?lesson=quick&step=1&c=0.1").press(ADD)
    other.press("Move step 2 up").page.reload()
    lab.open("width").press(ADD)
    lesson = downloaded(other.settle())
    assert views_in(lesson) == ["weights", "large-ensemble", "width"]
    assert "lesson" not in lesson["step"][0]["link"]
    assert {"c=0.37", "logy=on"} <= {*lesson["step"][1]["link"].split("?")[1].split("&")}


def test_replies_leave_the_typing_alone_and_words_stay_text(editing):
    lab, words = editing, field(editing, "Words")
    words.fill("<img src=x> {{eror}} end")
    lab.add_latency(300)
    for _ in " end":
        words.press("ArrowLeft")
    for letter in " abc":
        words.press(letter)
        lab.page.wait_for_timeout(500)
    alerted(lab, "Step 1, Words: /large-ensemble has no readout “eror”")
    assert words.input_value() == "<img src=x> {{eror}} abc end"
    lab.press("Share a link")
    alerted(lab, "Mend this first. Step 1, Words")
    lab.press("Preview").wait_for_text("step 1 of 1")
    assert "<img src=x> [eror?] abc end" in lab.page.locator(".lesson").inner_text()
    lab.page.go_back()
    assert words.input_value() == "<img src=x> {{eror}} abc end"


def test_every_key_can_be_set_without_writing_a_link(editing):
    lab = editing
    for fold in ("Quote a computed value", "Plot, controls and timing", "Its link, and others"):
        lab.page.get_by_text(fold).click()
    lab.press("Add a link to compare").press("Set “other” on the view").box("K").fill("4")
    lab.press("Use these settings")
    field(lab, "A number").check()
    field(lab, "Question").fill("And with four?")
    field(lab, "Check a typed answer against").select_option("other.ensemble")
    field(lab, "Allowed difference").fill("0,01")
    field(lab, "Words").fill("Of ")
    field(lab, "Value").select_option("c")
    lab.press("Insert as a percentage").wait_for_text("Of 10%")
    field(lab, "Plot to show large").select_option("cloud")
    field(lab, "Minutes").press_sequentially("0.5")
    field(lab, "Controls to show").select_option("some")
    field(lab, "Ridge penalty").check()
    assert not serious(lab)
    (step,) = downloaded(lab)["step"]
    assert "K=inf" in step.pop("link") and "K=4" in step.pop("compare")["other"]
    assert step.pop("title") and step == {
        "says": "Of {{c%}}",
        "asks": "And with four?",
        "check": "other.ensemble",
        "within": 0.01,
        "panel": "cloud",
        "controls": ["lambda"],
        "minutes": 0.5,
    }


def test_a_slide_with_choices_is_written_previewed_and_outlasts_a_wrong_kind(lab):
    lab.open("lessons").press("Add a slide").page.keyboard.type("Votes")
    field(lab, "Words").fill("**Half** is $$\\frac{1}{2}")
    alerted(lab, "Step 1, Words: A formula that begins with $$")
    field(lab, "Words").fill("**Half** is $\\frac{1}{2}$")
    lab.page.locator(".as-read:has(strong) mfrac").wait_for()
    assert not field(lab, "Question").is_visible()
    field(lab, "Multiple choice").check()
    field(lab, "Question").fill("Which?")
    field(lab, "Choice A").focus()
    lab.page.keyboard.type("Few\nSome\n$K^2$")
    field(lab, "Choice C is right").check()
    lab.press("Remove choice C").press("Undo").press("Remove choice A")
    assert not field(lab, "Right number").is_visible() and not serious(lab)

    field(lab, "Free text").check()
    assert not field(lab, "Choice A").is_visible()
    asked = {"title": "Votes", "markdown": True, "says": "**Half** is $\\frac{1}{2}$"}
    asked["asks"] = "Which?"
    assert downloaded(lab)["step"] == [asked | {"takes": "text"}]
    other = type(lab)(lab.page.context.new_page(), lab.url).open("lessons")
    other.page.locator(".toggle").click()
    field(other, "Multiple choice").check()
    lab.wait_for_text("Slide · multiple choice")
    file = lab.download("Download the file")
    chosen = asked | {"choices": ["Some", "$K^2$"], "correct": 2}
    assert tomllib.loads(file.decode())["step"] == [chosen]
    choose_file(lab.press("New lesson"), file)
    lab.wait_for_text("Opened week9.toml")
    assert downloaded(lab)["step"] == [chosen]
    lab.press("Preview").page.locator("main mfrac").wait_for()


def test_a_typed_number_is_checked_and_the_students_copy_lacks_it(editing):
    lab, student = editing, editing.page.get_by_role("button", name="Student’s file")
    assert not field(lab, "Formatted text").is_checked() and not student.count()
    field(lab, "A number").check()
    field(lab, "Question").fill("Which share is best?")
    field(lab, "Allowed difference").fill("five")
    alerted(lab, "Step 1, Allowed difference: this must be a number")
    field(lab, "Allowed difference").fill("5%")
    for typed, ends in [("1/8", "0.1187 to 0.1313"), ("0,2", "0.19 to 0.21"), ("40%", "0.38 to")]:
        field(lab, "Right number").fill(typed)
        lab.wait_for_text(f"Answers from {ends}")
    field(lab, "Check a typed answer against").select_option("optimum-at")
    lab.page.get_by_role("option", name="Hidden, since they give it away").wait_for(
        state="attached"
    )
    copy = tomllib.loads(lab.download("Student’s file").decode())["step"][0]
    assert copy["hide_readouts"] and copy["takes"] == "number" and "check" not in copy
    assert "in no file" in lab.page.locator(".filing").inner_text()

    field(lab, "Check a typed answer against").select_option("")
    field(lab, "Readouts until the answer").select_option("false")
    (step,) = downloaded(lab)["step"]
    assert step.items() >= {"expected": 0.4, "within_percent": 5, "hide_readouts": False}.items()
    for button, note, expected in [
        ("Share a link", "holds", 0.4),
        ("Student’s link", "without", None),
    ]:
        lab.press(button).wait_for_text(f"{note} the answers.")
        link = lab.page.locator("dialog[open] .address").text_content()
        assert unpacked(link.partition("#")[2]).step[0].expected == expected
        lab.press("Close")


def test_the_author_is_told_when_the_students_copy_would_never_show_the_plot(editing):
    lab, note = editing, editing.page.get_by_text("never shows the plot")
    field(lab, "Free text").check()
    field(lab, "Question").fill("Why?")
    assert not note.is_visible()
    field(lab, "Answer").fill("They differ.")
    note.wait_for()
    field(lab, "Leave the plot in sight").check()
    note.wait_for(state="hidden")


def test_no_file_loses_the_draft(editing):
    lab, good = editing, FILE.read_bytes()
    draft = downloaded(lab)
    for content, message in [
        (good.replace(b"{{uniform}}", b"{{uniforn}}"), "Step 2, says: /weights has no readout"),
        (good.replace(b"minutes", b"mins"), "Step 2, mins: there is no such key"),
        (good + b"#" * 5_000_000, "at most 100,000"),
    ]:
        choose_file(lab, content)
        alerted(lab, message)
        assert downloaded(lab) == draft
    choose_file(lab, good.decode().replace("\n", "\r\n").encode("utf-16"))
    lab.wait_for_text("Opened week9.toml")
    assert field(lab, "Lesson title").input_value() == "Week 9: bagging"
    assert downloaded(lab.press("Undo")) == draft
    lab.press("Edit a copy: Exercises").wait_for_text("Opened a copy")
    lab.page.reload()
    lab.page.get_by_text("Earlier drafts").click()
    assert downloaded(lab.press("Bring back “My lesson”, 1 step")) == draft


def test_a_shared_link_can_be_kept_and_a_long_one_has_no_code(visit, site):
    lab = visit(site.url).open("lessons").press("Edit a copy: Five-minute tour")
    lab.press("Remove step 1").page.keyboard.press("Enter")  # Undo has the focus
    lab.press("Move step 1 down").page.keyboard.press("Enter")
    lesson = downloaded(lab)
    assert views_in(lesson) == ["start", "large-ensemble", "start", "networks"]
    lab.press("Share a link").until("document.querySelector('dialog[open] img')?.naturalWidth")
    link = lab.page.locator("dialog[open] .address").text_content()
    lab.press("Close").press("Edit a copy: Theory lecture")
    lab.wait_for_text("Opened a copy of “Theory lecture”")
    lab.press("Share a link").wait_for_text("a QR code here holds 2,000")

    student = visit(site.url, color_scheme="dark", **PHONE).open(link.removeprefix(site.url))
    assert student.page.evaluate("document.documentElement.scrollWidth") <= 360
    student.press("Keep this lesson", "link")
    student.page.locator('[data-lesson="link"]').get_by_text("Edit a copy").click()
    assert downloaded(student) == lesson and not serious(student)


def test_without_storage_the_draft_lasts_as_long_as_the_tab(lab):
    lab.page.add_init_script(DENIED)
    begin(lab).press("Weights", "link").press(ADD).wait_for_text("will not store the draft")
    assert views_in(downloaded(lab.press("Edit the lesson", "link"))) == ["weights"]
