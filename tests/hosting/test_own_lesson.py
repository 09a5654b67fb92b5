"""A lecturer's own lesson, from the first step to a hall with no server."""

import tomllib

import theory
from components.text import number
from tests.browser.test_editor import ADD, begin, choose_file, field
from tests.support.servers import procfile_server


def write(lab):
    begin(lab).type("K", "10").box("c").fill("0.3")
    lab.press(ADD).press("Edit the lesson", "link")
    field(lab, "Lesson title").fill("Week 9")
    field(lab, "Prediction").check()
    field(lab, "Question").fill("Is the average better?")
    field(lab, "Answer").fill("Yes, it has {{ensemble}}.")
    lab.open("xor?K=3&epochs=40&epoch=0").press(ADD).press("Edit the lesson", "link")
    field(lab, "Words").fill("Watch <b>them</b> learn.")
    lab.page.get_by_text("Plot, controls and timing").click()
    field(lab, "Play the training before the next step").check()
    lab.open("learning-noise").press(ADD).press("Edit the lesson", "link")
    field(lab, "Words").fill("Noise averages out.")
    return lab.press("Move step 3 up").download("Download the file")


def give(lab):
    """With a clicker alone."""
    forward, bar = lambda: lab.page.keyboard.press("PageDown"), lab.page.locator(".lesson")
    error = theory.generalization_error(theory.Ensemble(1, 0.2, 0.05, 0, 0.3, size=10))
    answer = bar.get_by_text(f"Yes, it has {number(error)}.")
    lab.wait_for_text("Week 9, step 1 of 3")
    assert "Is the average better?" in bar.inner_text()
    assert not answer.is_visible() and lab.settle()
    forward()
    answer.wait_for()
    assert number(error) in lab.settle().sentence and lab.traces("ensemble")
    forward()
    lab.wait_for_text("Noise averages out.")
    forward()
    lab.wait_for_text("Watch <b>them</b> learn.")
    untrained = lab.settle().sentence
    forward()
    lab.until("(old) => document.querySelector('.sentence').textContent !== old", untrained)
    assert "step 3 of 3" in bar.inner_text() and not any(lab.alerts)


def test_a_lesson_is_written_saved_opened_afresh_and_given_without_the_server(visit, tmp_path):
    with procfile_server(workers=1) as site:
        author = visit(site.url)
        file = write(author)
        assert len(tomllib.loads(file.decode())["step"]) == 3

        fresh = visit(site.url).open("lessons")
        choose_file(fresh, file)
        fresh.wait_for_text("Opened week9.toml")
        give(fresh.press("Preview"))
        fresh.press("Back to the editor", "link")
        page = fresh.download("Save as an interactive page", exact=True)  # the draft's
        (tmp_path / "week9.html").write_bytes(page)
        for lab in (author, fresh):
            lab.page.close()

    hall = visit((tmp_path / "week9.html").as_uri()).open("")
    give(hall)
    assert [one.url for one in hall.requests if not one.url.startswith(("blob:", "data:"))] == [
        hall.url
    ]
