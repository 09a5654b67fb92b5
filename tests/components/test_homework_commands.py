"""`ensemble-lab export --student-copy` and `ensemble-lab mark`."""

import json
import re
import shutil
from pathlib import Path

import pytest

from components.cli import main
from components.lessons import step_values
from components.lessons.file import checked, unpacked, write_lesson
from components.lessons.library import read_file
from components.lessons.student_copy import student_copy
from components.offline.packing import as_json
from tests.support.archives import zipped
from tests.support.offline import pages_in
from tests.support.sheets import HOMEWORK, rows_in, sheet


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("components.cli.export.tune_process", lambda: None)
    shutil.copy(HOMEWORK, "week9.toml")
    Path("in [1]/B").mkdir(parents=True)
    Path("in [1]/a.txt").write_bytes(sheet("Student A"))
    Path("in [1]/B/renamed").write_bytes(sheet("Student B", "0.5"))
    Path("in [1]/c.zip").write_bytes(zipped({"c.txt": sheet("Student C", "", "")}))
    Path("in [1]/.DS_Store").write_bytes(b"\0")


def scores(text):
    return [(row["Name"], row["Score"]) for row in rows_in(text)]


@pytest.mark.parametrize(
    "sheets", [["in [1]"], ["in [1]/*"], ["."], ["**/*"], ["in [1]/a.txt", "in [1]", "week9.toml"]]
)
def test_files_folders_zips_and_wildcards_give_one_row_each(sheets, capsys):
    for _ in range(2):  # the first run's table is no sheet, and may be replaced
        assert main(["mark", "week9.toml", *sheets, "-o", "marks.csv"]) == 0
        found = scores(Path("marks.csv").read_text("utf-8"))
        assert found == [("Student A", "2"), ("Student B", "1"), ("Student C", "0")]
        assert capsys.readouterr().err == "Marked 3 sheets. Wrote marks.csv.\n"


def test_what_cannot_be_marked_is_named_and_the_rest_is_written(capsys):
    Path("cut.txt").write_bytes(sheet("Student D")[:-20])
    assert main(["mark", "week9.toml", "cut.txt", "gone.txt", "*.doc", "in [1]/a.txt"]) == 1
    out, err = capsys.readouterr()
    assert scores(out) == [("Student A", "2"), *[("", "")] * 3]
    assert "cut.txt is not marked. It is cut short." in err
    assert "gone.txt is not marked" in err and "*.doc is not marked" in err
    assert "Marked 1 sheet. 3 files could not be marked." in err
    assert main(["mark", "week9.toml", "cut.txt", "-o", "marks.csv"]) == 1
    assert not Path("marks.csv").exists()


def test_the_answers_are_computed_once_for_a_class(monkeypatch, capsys):
    read, links = step_values.read_step_link, []
    monkeypatch.setattr(step_values, "read_step_link", lambda one: links.append(one) or read(one))
    Path("all.zip").write_bytes(zipped({str(k): sheet(f"Student {k}") for k in range(300)}))
    assert main(["mark", "week9.toml", "all.zip"]) == 0
    assert len(scores(capsys.readouterr().out)) == 300
    assert links.count("large-ensemble?lambda=0.1") == 1


@pytest.mark.parametrize("output", ["week9.toml", "in [1]/a.txt", "notes.csv", "in [1]", "no/such"])
@pytest.mark.parametrize("command", ["mark week9.toml .", "export week9.toml --student-copy"])
def test_no_input_or_unrelated_file_is_replaced(command, output, capsys):
    Path("notes.csv").write_text("Name,Score\n")
    before = {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}
    assert main([*command.split(), "-o", output]) == 1
    assert before == {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}
    assert "-o" in capsys.readouterr().err


def test_the_copy_as_a_file_and_as_a_link(capsys):
    export = ["export", "week9.toml", "--student-copy"]
    assert main([*export, "--link", "https://example.org/lab"]) == 0
    address, _, packed = capsys.readouterr().out.strip().partition("#")
    assert address == "https://example.org/lab/?lesson=link&step=1"
    assert main([*export, "-o", "copy.toml"]) == main([*export, "-o", "copy.toml"]) == 0
    assert read_file(Path("copy.toml")) == unpacked(packed) == student_copy(read_file(HOMEWORK))
    assert main(["export", "week9.toml", "-o", "copy.toml"]) == 1
    assert main(["export", "copy.toml", "--student-copy", "-o", "copy.toml"]) == 1
    assert main(["mark", "copy.toml", "in [1]"]) == 0
    assert "warning: Nothing is scored" in capsys.readouterr().err


@pytest.mark.parametrize(
    "answer",
    [{"expected": 2}, {"choices": ["a", "b"], "correct": 1}, {"takes": "text", "answer": "So"}],
)
def test_a_students_page_is_never_replaced_by_one_with_answers(answer, capsys):
    lesson = checked({"title": "T", "step": [{"title": "S", "asks": "Why?", **answer}]})
    Path("a.toml").write_text(write_lesson(lesson))
    whole = ["export", "a.toml", "-o", "page.html"]
    copy = [*whole, "--student-copy"]
    assert [main(command) for command in (whole, whole, copy, copy)] == [0] * 4
    before = Path("page.html").read_bytes()
    assert main(whole) == 1 and Path("page.html").read_bytes() == before
    assert "page.html exists and is not a lesson with answers" in capsys.readouterr().err


@pytest.mark.slow
def test_the_copy_as_a_page_has_no_answer_in_its_bytes():
    def contents(path):
        html = Path(path).read_bytes()
        pages = pages_in(html)
        return (html + as_json(pages)).decode(), [page["lesson"] for page in pages]

    assert main(["export", "week9.toml"]) == main(["export", "week9.toml", "--student-copy"]) == 0
    (whole, _), (copy, steps) = contents("week9.html"), contents("week9-for-students.html")
    for secret in ("where the curve is lowest", '"within":0.01', '"value":0.1111', '"value":0.179'):
        assert secret in whole and secret not in copy
    assert len(steps) == 6 and not re.search(r'"correct": [1-9]', json.dumps(steps))


@pytest.mark.slow
def test_the_page_lacks_the_readouts_and_plots_that_the_copy_hides():
    step = {"title": "S", "link": "large-ensemble?lambda=0.1", "controls": [], "asks": "Where?"}
    steps = [step | {"check": "optimum-at"}, step | {"choices": ["a", "b"], "correct": 1}]
    Path("a.toml").write_text(write_lesson(checked({"title": "T", "step": steps})))
    assert main(["export", "a.toml"]) == main(["export", "a.toml", "--student-copy"]) == 0
    whole, copy = (
        ["".join(page["pieces"]) for page in pages_in(Path(path).read_bytes())]
        for path in ("a.html", "a-for-students.html")
    )
    printed, curve = r"0\.179(?!\d)|17\.9 ?%", '"meta":"ensemble"'
    assert all(re.search(printed, page) and curve in page for page in whole[:2])
    assert not any(re.search(printed, page) for page in copy)
    assert [curve in page for page in copy[:2]] == [True, False]
