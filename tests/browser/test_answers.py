"""Answering a lesson's questions, and handing them in, live and from a file."""

import tomllib
from dataclasses import replace

import pytest

from components.lessons.file import checked, packed
from components.lessons.questions import digest
from components.offline.files import LESSON_LIMITS, lesson_file
from tests.browser.test_access import serious

HOLD_OUT = {"link": "large-ensemble?lambda=0.1&simulate=off", "controls": ["c"]}
STEPS = [
    {
        "title": "Vote",
        "asks": "What does hiding some data do to the ensemble’s error?",
        "choices": ["It rises", "It falls, and then rises", "It only falls", "Nothing"],
        "correct": 2,
        "answer": "A little helps.",
        **HOLD_OUT,
    },
    {"title": "Find it", "asks": "Which share is best?", "check": "optimum-at", **HOLD_OUT},
    {"title": "Explain", "asks": "Why, at {{c%}}?", "takes": "text", "show_plot": True, **HOLD_OUT},
    {"title": "Count", "markdown": True, "asks": "What is $2^3$?", "takes": "number"},
]
LESSON = checked({"title": "Week 9: a/b", "step": STEPS})
AWKWARD = 'He said """no""" \\n \\\n\n[[answer]]\n\t\x00\x1b\x7f\u2028\u202e 😀 \'\'\' <b> ""'


def address(step, mode=""):
    return f"?lesson=link&step={step}{mode and '&mode=' + mode}#{packed(LESSON)}"


def heading(lab):
    return lab.settle().page.locator("h1").inner_text()


def click(lab, key="PageDown"):
    lab.page.keyboard.press(key)
    return heading(lab)


def answer_all(lab):
    page = lab.page
    page.get_by_role("radio", name="It rises").check()
    page.get_by_role("radio", name="It only falls").check()
    lab.wait_for_text("Recorded")
    lab.press("Next ›", "link").press("Next ›", "link")
    page.get_by_label("Your answer").fill("0.5")
    lab.type("c", "0.2")
    page.get_by_label("Your answer").fill("08")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type(",1")  # the caret stays where it is
    assert click(lab) == "Explain"
    page.get_by_label("Your answer").fill(AWKWARD)
    page.get_by_label("Your answer").evaluate(
        "(box) => { box.value = '\\ud83d' + box.value; box.dispatchEvent(new Event('input')); }"
    )
    assert [click(lab, "ArrowRight"), click(lab), click(lab)] == [
        "Explain",
        "Count",
        "End of the lesson",
    ]


def check_sheet(text, site):
    sheet = tomllib.loads(text)
    assert (sheet["sheet"], sheet["digest"], sheet["name"]) == (1, digest(LESSON), 'Student "A"')
    vote, number, words, unanswered = sheet["answer"]
    assert (vote["answer"], vote["choice"], number["answer"]) == ("It only falls", 3, "0,18")
    view, _, query = number["picture"].partition("?")
    keys = dict(pair.split("=") for pair in query.split("&"))
    assert view == f"{site}large-ensemble" and (keys["c"], keys["lambda"]) == ("0.2", "0.1")
    assert keys.keys().isdisjoint({"lesson", "step", "mode"})
    assert words["answer"] == f"\ufffd{AWKWARD}" and "{{" not in words["question"]
    assert (unanswered["step"], unanswered["answer"], unanswered["picture"]) == (4, "", "")


def test_a_file_shows_the_picture_of_a_slider_that_went_back_to_its_default(
    visit, client, tmp_path
):
    step = {"title": "Train", "link": "xor?epoch=5&K=4", "asks": "Why?", "takes": "number"}
    lesson = checked({"title": "Week 9", "step": [step | {"controls": ["epoch"]}]})
    html = lesson_file("week9", lesson, "", replace(LESSON_LIMITS, seconds=3)).html
    (tmp_path / "week9.html").write_bytes(html)
    lab = visit(f"{tmp_path.as_uri()}/", offline=True).open("week9.html").type("epoch", "1000")
    lab.page.get_by_label("Your answer").fill("1")
    lab.press("Finish ›", "link").press("The picture you had", "link")
    assert heading(lab) == "Train" and lab.box("epoch").input_value() == "1000"


@pytest.fixture(scope="module")
def file(client):
    return lesson_file("week9", LESSON, "", replace(LESSON_LIMITS, seconds=1.5)).html


@pytest.mark.parametrize("offline", [False, True])
def test_answers_outlast_a_reload_and_are_handed_in(visit, site, file, tmp_path, offline):
    (tmp_path / "week9.html").write_bytes(file)
    lab = visit(f"{tmp_path.as_uri()}/", offline=True) if offline else visit(site.url)
    page = lab.open("week9.html" if offline else address(1)).page
    answer_all(lab)
    page.reload()
    assert [heading(lab), click(lab), click(lab, "Space")] == ["End of the lesson"] * 3
    listed = page.locator(".answers .given").all_inner_texts()
    assert "It only falls" in listed[0] and listed[3].strip() == "Not answered"
    assert offline or not serious(lab)
    assert "name first" in lab.press("Save answer sheet").alerts[-1]
    page.get_by_label("Your name").fill('Student "A"')
    with page.expect_download() as pending:
        lab.press("Save answer sheet")
    assert pending.value.suggested_filename == "Week 9 a b - Student A.txt"
    check_sheet(pending.value.path().read_text("utf-8"), "" if offline else site.url)

    page.get_by_role("link", name="The picture you had").nth(1).click()
    assert heading(lab) == "Find it" and lab.box("c").input_value() == "0.2"
    assert page.get_by_label("Your answer").input_value() == "0,18"
    page.get_by_label("Your answer").fill("0.19")
    assert "Save it again" in lab.press("All my answers", "link").alerts[-1]
    lab.press("Clear my answers…").press("Clear them")
    assert click(lab, "PageUp") == "Count"
    assert page.evaluate("localStorage.length") == 0


def test_a_sandbox_stores_and_saves_nothing_so_the_sheet_is_copied(visit, file, tmp_path):
    (tmp_path / "week9.html").write_bytes(file)
    frame = (
        '<iframe sandbox="allow-scripts" src="week9.html#step=4" width=1200 height=700></iframe>'
    )
    (tmp_path / "course.html").write_text(frame)
    lab = visit(f"{tmp_path.as_uri()}/", offline=True)
    lab.page.goto(f"{lab.url}course.html")
    inside = lab.page.frame_locator("iframe")
    inside.get_by_text("This browser stores nothing").wait_for()
    inside.get_by_label("Your answer").fill("eight")
    inside.get_by_text("That is not a number").wait_for()
    assert not inside.get_by_role("button", name="Check").count()
    assert not inside.get_by_role("button", name="Reveal").count()
    inside.get_by_role("link", name="Finish").click()
    inside.get_by_label("Your name").fill("Student A")
    inside.get_by_role("button", name="Copy as text").click()
    inside.get_by_text("Paste it into").wait_for()
    assert tomllib.loads(inside.locator("pre").inner_text())["answer"][3]["answer"] == "eight"


def test_a_vote_on_the_projector_starts_afresh_and_runs_by_clicker(visit, site):
    lab = visit(site.url, viewport={"width": 1024, "height": 768})
    page = lab.open(address(1)).page
    assert heading(lab.press("Next ›", "link")) == "Find it" and click(lab, "PageUp") == "Vote"
    assert not lab.traces() and not serious(lab)
    page.get_by_role("radio", name="Nothing").check()
    lab.press("Reveal").open(address(1, "present"))
    assert not page.locator(":checked").count() and not lab.traces()
    page.get_by_text("It rises", exact=True).click()
    assert click(lab, "ArrowRight") == "Vote" and lab.traces("ensemble")
    assert page.get_by_role("radio", name="A It rises the wrong answer").is_checked()
    assert page.get_by_role("radio", name="B It falls, and then rises the right answer").count()
    assert page.locator(".column").evaluate("(one) => one.scrollHeight <= one.clientHeight")
    assert click(lab, "Space") == "Find it"
    assert [click(lab) for _ in range(6)][3:] == ["End of the lesson"] * 3
    assert "It rises" not in page.locator("main").inner_text()
    assert "/lessons" in lab.press("All lessons", "link").page.url


def test_nothing_prints_the_answer_until_it_is_shown(lab):
    page = lab.open(f"?lesson=link&step=2#{packed(LESSON)}").page

    def printed():
        main = page.locator("main")
        answer = page.locator(".answer").text_content()
        return (main.aria_snapshot() + main.text_content()).replace(answer, "")

    giveaways = ("0.179", "Go to the best")
    assert lab.traces("ensemble") and "hidden for this question" in lab.sentence
    assert not any(text in printed() for text in giveaways)
    assert not any(
        text in lab.type("c", "0.4").page.locator(".side").inner_text() for text in giveaways
    )
    lab.press("Show the answer")
    assert all(text in printed() for text in giveaways)
