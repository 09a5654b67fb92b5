"""The whole round of marked homework: the student's copy, answers, the sheet, and its marks."""

from tests.browser.test_access import serious
from tests.support.archives import zipped
from tests.support.sheets import HOMEWORK, rows_in, sheet


def drop(lab, *paths):
    """As from a file manager, so a path can be a folder."""
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    session = lab.page.context.new_cdp_session(lab.page)
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 300, "y": 300, "data": data})


def answered(student, link):
    page = student.open(link.removeprefix(student.url)).page
    student.press("Next ›", "link")
    for title, typed in (("The best hold-out", "17,9%"), ("Four corners", "=1/9")):
        page.get_by_role("heading", name=title).wait_for()
        page.get_by_label("Your answer").fill(typed)
        assert not page.get_by_role("button", name="Check").count()
        student.press("Next ›", "link")
    page.get_by_role("radio", name="The variance").check()
    student.press("Next ›", "link")
    page.get_by_label("Your answer").fill('They differ:\n"more"')
    student.press("Finish ›", "link")
    page.get_by_label("Your name").fill("Student Ä")
    return student.download("Save answer sheet")


def test_from_the_students_copy_to_the_marks(lab, visit, tmp_path):
    page = lab.open("lessons").page
    page.locator(".editor input[type=file]").set_input_files(HOMEWORK)
    lab.wait_for_text("Opened homework-1.toml")
    link = lab.press("Student’s link").page.locator(".lesson-link .address").inner_text()
    assert "hand out the “Student’s interactive page”" in page.locator(".lesson-link").inner_text()
    page.keyboard.press("Escape")
    (folder := tmp_path / "week9").mkdir()
    (folder / "a.txt").write_bytes(saved := answered(visit(lab.url), link))
    (folder / "cut.txt").write_bytes(saved[:-40])
    # A student's own lesson, in which another choice is right, must not be used.
    (folder / "mine.toml").write_bytes(
        HOMEWORK.read_bytes().replace(b"correct = 2", b"correct = 1")
    )
    (tmp_path / "late.zip").write_bytes(zipped({"b.txt": sheet("<b>Student B</b>", "0.5")}))

    drop(lab, folder)
    lab.wait_for_text("Marked 1 sheet. 2 files could not be marked.")
    drop(lab, tmp_path / "late.zip")
    lab.wait_for_text(
        "2 sheets. 2 files could not be marked. The lesson is “Week 9”, from your draft."
    )
    assert "week9/cut.txt: It is cut short." in page.locator(".refused").inner_text()
    assert page.locator(".marking tbody th").all_inner_texts() == ["<b>Student B</b>", "Student Ä"]
    assert not serious(lab)
    late, row, *refused = rows_in(lab.download("Download the marks (CSV)").decode())
    assert (late["Score"], row["Score"], row["Out of"], len(refused)) == ("1", "2", "3", 2)
    assert (row["Q2: Four corners"], row["Note"]) == ("'=1/9", "Q2 is not a number.")
    assert row["Q4: In your own words"] == 'They differ:\n"more"'
    assert row["Q1 picture"].startswith(f"{lab.url}large-ensemble?")

    drop(lab, folder / "mine.toml")
    lab.wait_for_text("The same questions are in your draft, with other answers")
    assert page.locator(".marking td:first-of-type").all_inner_texts() == ["2 of 3", "1 of 3"]
    page.get_by_label("Mark with").select_option("your draft")
    lab.wait_for_text("The lesson is “Week 9”, from your draft.")

    page.locator('[data-lesson="exercises"]').get_by_text("For marked homework").click()
    copy = lab.download("Student’s file: Exercises").decode()
    assert 'takes = "number"' in copy and "check =" not in copy and "answer =" not in copy
