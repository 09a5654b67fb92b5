"""Reading answer sheets as they are handed in, scoring them, and the table of marks."""

import base64
import io
import json
import math
import random
import zipfile
from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.lessons.file import checked, packed, write_lesson
from components.lessons.library import Library, read_file
from components.lessons.questions import digest
from components.lessons.student_copy import student_copy
from components.marking.answer_key import answer_key
from components.marking.handed_in import ON_THE_PAGE, HandedIn, TooMuch
from components.marking.marks import mark
from components.marking.marks_csv import is_unedited, marks_csv
from components.marking.typed_numbers import judged, number_in
from components.server.factory import create_app
from components.server.services import Services
from tests.support.archives import zipped
from tests.support.channels import ask
from tests.support.sheets import HOMEWORK, SHEET, rows_in, sheet

CASES = json.loads((Path(__file__).parents[1] / "scripts/typed_numbers.json").read_bytes())
LESSON, GOOD = read_file(HOMEWORK), SHEET.read_bytes()
KEY = answer_key(LESSON)


def marked(files, key=KEY):
    handed_in = HandedIn(ON_THE_PAGE)
    for name, content in files.items():
        handed_in.add(name, io.BytesIO(content))
    return mark(key, handed_in)


def rows(files):
    return rows_in(marks_csv(marked(files)))


def test_numbers_are_read_and_judged_as_on_the_page():
    assert [[text, number_in(text)] for text, _ in CASES["numbers"]] == CASES["numbers"]
    assert all(math.isnan(number_in(text)) for texts in CASES["no numbers"] for text in texts)
    assert [[*case[:3], judged(*case[:3])] for case in CASES["verdicts"]] == CASES["verdicts"]


def test_scores_and_what_a_lecturer_may_want_to_accept():
    files = {
        "3": sheet("student c", "17.9", "a ninth"),
        "4": sheet("Student D", "0.18%", ""),
        "2": sheet("Student B", "", "0.117", {"choice": 3, "answer": "The variance"}),
        "1": sheet("Student Á", "17.9%", "0.116", {"choice": 2}),
    }
    found = [(one.name, one.score, one.marks, one.note) for one in marked(files).marked]
    notes = "Q1 would be right with a percent sign. Q2 is not a number."
    assert found == [
        ("Student Á", 3, [1, 1, 1, None], ""),
        ("Student B", 0, [0, 0, 0, None], ""),
        ("student c", 0, [0, 0, 0, None], notes),
        ("Student D", 0, [0, 0, 0, None], "Q1 would be right without its percent sign."),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_sheet_that_an_editor_saved_again_is_the_same_sheet(encoding, ending):
    again = ("\ufeff" + SHEET.read_text("utf-8")).replace("\n", ending).encode(encoding)
    (row,) = rows({"a.txt": GOOD, "b.toml": again})
    assert (row["Score"], row["Note"]) == ("2", "The same sheet is also in b.toml.")


def test_two_sheets_with_one_name_are_both_kept_in_the_order_of_saving():
    later = sheet(" student  a", "0.5", saved="2026-12-31T09:30:00-01:00")
    marks = marked({"a": later, "b": sheet("Student A"), "c": sheet("Student B")})
    notes = [(one.file, one.note[:12]) for one in marks.marked]
    assert notes == [("b", "Sheet 1 of 2"), ("a", "Sheet 2 of 2"), ("c", "")]
    assert marks.warnings == ["2 sheets have the name “Student A”. Each has its row."]


BAD = {
    "empty": b"",
    "no answer sheet": b"My answers: 0.18",
    "a PDF": b"%PDF-1.7" + bytes(3_000_000),
    "office document": zipped({"[Content_Types].xml": "", "word/document.xml": GOOD}),
    "a lesson": HOMEWORK.read_bytes(),
    "in UTF-8": GOOD.decode().encode("utf-16-le"),
    "version 2": b"sheet = 2\n{another syntax}",
    "“sheet = 1” is missing": GOOD.replace(b"sheet = 1", b"sheet = true"),
    "damaged in line 11": GOOD.replace(b'"0,18"', "“0,18”".encode()),
    "no-break space": GOOD.replace(b"name = ", "name\xa0= ".encode()),
    "the key picture of answer 1 is missing": GOOD.replace(b"picture", b"image", 1),
    "the key answer of answer 1 has a value": GOOD.replace(b'"0,18"', b"0.18"),
    "the key name has more than 120": sheet("x" * 121),
    "choice of answer 3 has a value": GOOD.replace(b"choice = 1", b"choice = 9"),
    "too many digits": GOOD.replace(b"sheet = 1", b"sheet = 0x" + b"f" * 4000),
    "question 3 has no choice 4": sheet("S", {}, {}, {"choice": 4}),
    "for another lesson, “Week 8”": sheet("S", lesson="Week 8", digest="0" * 16),
    "another version of “Week 9”": sheet("S", digest="0" * 16),
    "nested too deeply": GOOD + b"a." * 12_000 + b"a = 1",
    "more than 2 MB": GOOD + b" " * 2_000_000,
    "zip is damaged": zipped({"a": GOOD})[:-30],
    "holds no file": zipped({}),
    "unusual way": zipped({"a": GOOD}, zipfile.ZIP_BZIP2),
    "damaged inside the zip": zipped({"a": GOOD}, zipfile.ZIP_STORED).replace(b"0,18", b"0,19"),
    "inside two others": zipped({"a": zipped({"b": zipped({"c": GOOD})})}),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_named_with_its_cause_and_the_rest_is_marked(cause):
    good, bad = rows({"bad": BAD[cause], "good": GOOD})
    assert good["Score"] == "2" and not bad["Score"] and bad["File"].startswith("bad")
    assert bad["Note"].startswith("Not marked.") and cause in bad["Note"]


def test_no_cut_goes_unseen():
    for end in range(1, len(GOOD.rstrip())):
        marks = marked({"cut": GOOD[:end]})
        assert not marks.marked and len(marks.refused) == 1
        assert end < 80 or "cut short" in marks.refused[0].cause, GOOD[:end]


def test_a_damaged_zip_never_stops_the_rest():
    chance, whole = random.Random(0), zipped({"a": sheet("A"), "b.zip": zipped({"c": sheet("C")})})
    for _ in range(500):
        damaged = bytearray(whole)
        damaged[chance.randrange(-200, 60)] = chance.randrange(256)
        marks = marked({"zip": bytes(damaged), "good": GOOD})
        assert "good" in [one.file for one in marks.marked]
        assert marks.refused or len(marks.marked) == 3


def test_a_course_systems_zip():
    files = {
        "Student Å_17_assignsubmission_file/": "",
        "Student Å_17_assignsubmission_file/Week 9.txt": GOOD,
        "B/mine.zip": zipped({"sheet.txt": sheet("Student B")}),
        "__MACOSX/._Week 9.txt": "\0",
        "B/.DS_Store": "\0",
    }
    assert [row["File"] for row in rows({"all.zip": zipped(files)})] == [
        "all.zip/Student Å_17_assignsubmission_file/Week 9.txt",
        "all.zip/B/mine.zip/sheet.txt",
    ]


@pytest.mark.parametrize(("count", "size", "limit"), [(2001, 0, "2,000"), (6, 2**21, "10 MB")])
def test_a_zip_is_bounded(count, size, limit):
    with pytest.raises(TooMuch, match=f"{limit}.* passed in zip"):
        marked({"zip": zipped({str(k): b" " * size for k in range(count)})})


@pytest.mark.parametrize(("count", "size"), [(2001, 0), (6, 2**21)])
def test_one_students_large_zip_does_not_stop_the_rest(count, size):
    own = zipped({str(k): b" " * size for k in range(count)})
    marks, refusal = rows({"class.zip": zipped({"b.zip": own, "a.txt": sheet("Student A")})})
    assert marks["Name"] == "Student A"
    assert refusal["File"] == "class.zip/b.zip"
    assert "more than 50 files or 2 MB" in str(refusal)


@pytest.mark.parametrize("text", ["=1+1", "-0.5", "+3", "@x", "1/9", "007", "TRUE", "May 3", "＝1"])
def test_what_a_spreadsheet_would_run_or_convert_gets_an_apostrophe(text):
    (row,) = rows({text: sheet(text, text, {"picture": text}, {}, text)})
    assert row["Q1: The best hold-out"] == row["Q4: In your own words"] == f"'{text}"
    assert row["Q2 picture"] == row["Name"] == row["File"] == f"'{text}"


def test_a_leading_tab_stays_and_starts_no_formula():
    assert rows({"a": sheet("S", "\t=1+1")})[0]["Q1: The best hold-out"] == "'\t'=1+1"


@given(st.text('=+-@;,"\t\r\n a1é', max_size=12))
def test_no_separator_starts_a_formula_and_no_word_is_lost(text):
    (row,) = rows({"a": sheet("S", {}, {}, {}, text)})
    cell = row["Q4: In your own words"]
    assert cell.replace("'", "").split() == text.split()
    parts = cell.replace("\t", ";").replace("\n", ";").split(";")
    assert not any(part.lstrip(' "').startswith(tuple("=+-@")) for part in parts)


@pytest.mark.parametrize(
    "picture", ["https://example.org/sign-in", "javascript:x()", "file:///xor"]
)
def test_a_picture_that_is_no_view_is_text(picture):
    assert rows({"a": sheet("S", {"picture": picture})})[0]["Q1 picture"] == f"'{picture}"


def test_marks_that_a_lecturer_added_are_noticed():
    text = marks_csv(marked({"a": GOOD, "b": b""}))
    assert is_unedited(text.encode())
    for old, new in (('"cancel"".",""', '"cancel"".",1'), (",2,3,", ",3,3,"), ('"Name"', "Name")):
        assert old in text and not is_unedited(text.replace(old, new).encode())


def test_a_students_copy_scores_nothing_and_says_so():
    marks = marked({"a": GOOD}, answer_key(student_copy(LESSON)))
    (row,) = rows_in(marks_csv(marks))
    assert row["Score"] == row["Q1 mark"] == "" and "student’s copy" in marks.warnings[0]


def sent(files):
    return [{"name": name, "content": base64.b64encode(files[name]).decode()} for name in files]


@pytest.mark.slow
@pytest.mark.parametrize("padding", [0, 1_000_000])
def test_the_page_finds_the_lesson_and_gets_the_commands_table(padding):
    services = Services()
    client = create_app(services).server.test_client()
    files = {"a": GOOD, "b": b"%PDF" + bytes(padding), "c": HOMEWORK.read_bytes()}
    read = ask(client, "marks", files=sent(files))
    assert read["named"] == [[digest(LESSON), "Week 9"]] and read["lessons"] == ["c"]
    file = sent(files)[2]["content"]
    for source in ({"file": file}, {"draft": asdict(LESSON)}, {"name": "link"}):
        request = source | {"task": "answer_key", "packed": packed(LESSON)}
        assert not ask(client, "lesson", **request, digests=["0" * 16])["key"]
        key = ask(client, "lesson", **request, digests=[digest(LESSON)])["key"]
        assert ask(client, "marks", files=sent(files), key=key)["csv"] == marks_csv(marked(files))
    assert not services.tables._cache and not services.tables._tasks


def test_a_site_marks_only_with_what_it_would_hand_out(tmp_path):
    (served := tmp_path / "served").mkdir()
    (served / "week9.toml").write_text(write_lesson(student_copy(LESSON)), "utf-8")
    for private in (tmp_path / "answers.toml", served / ".answers.toml"):
        private.write_bytes(HOMEWORK.read_bytes())
    client = create_app(Services(lessons=Library(served))).server.test_client()

    def key(**source):
        return ask(client, "lesson", task="answer_key", digests=[digest(LESSON)], **source)["key"]

    assert key(draft=asdict(LESSON))["questions"][0]["expected"]  # a lecturer has marked here
    assert not any(one["expected"] or one["correct"] for one in key(name="week9")["questions"])
    assert not (key(name="../answers") or key(name=".answers") or key())


def test_a_tiny_expected_number_has_a_tolerance_of_its_own_size():
    step = {"title": "S", "asks": "How likely?", "expected": 2e-10}
    (question,) = answer_key(checked({"title": "T", "step": [step]})).questions
    assert question.expected == pytest.approx((2e-10, 4e-12), abs=0)
