"""Reading, writing and serving lesson files."""

import base64
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import theory
from components.cli import main
from components.lessons.file import checked, packed, read_lesson, unpacked, write_lesson
from components.lessons.lesson import MAX_BYTES, LessonError
from components.lessons.library import BUILT_IN, Library
from components.lessons.shown_step import show_step
from components.server.factory import create_app
from components.server.services import Services
from components.text import number
from tests.released.test_lessons import FILE
from tests.support.channels import ask

HEAD = 'format = 1\ntitle = "Week 9"\n[[step]]\ntitle = "One"\nlink = "start"\n[[step]]\n'
SECOND = HEAD + 'title = "Two"\nlink = "large-ensemble"\n'
ASKS = SECOND + 'asks = "Which?"\n'
ACCENTED = SECOND + 'says = "Café: the students’ “error” – 5 € × ½."\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_files_as_windows_saves_them_open_alike(encoding, ending):
    mark = "" if encoding == "cp1252" else "\ufeff"
    lesson = read_lesson((mark + ACCENTED).replace("\n", ending).encode(encoding))
    assert lesson == read_lesson(ACCENTED.encode())
    assert lesson.step[1].says == "Café: the students’ “error” – 5 € × ½."


def test_symbols_in_the_first_line_do_not_change_how_a_file_is_read():
    assert read_lesson(f"# λ→∞\n{ACCENTED}".encode()) == read_lesson(ACCENTED.encode("cp1252"))


def test_utf_16_without_its_mark_is_refused_with_the_cure():
    with pytest.raises(LessonError, match="Save it as plain text, in UTF-8"):
        read_lesson(ACCENTED.encode("utf-16-le"))


def test_windows_line_ends_do_not_enter_a_text_of_several_lines():
    text = FILE.read_text("utf-8")
    assert read_lesson(text.replace("\n", "\r\n").encode("utf-16")) == read_lesson(text.encode())


@given(st.text(st.characters(codec="utf-8", exclude_characters="{\r"), max_size=60))
def test_any_words_survive_a_file_and_a_link(words):
    lesson = checked({"title": "T", "step": [{"title": "S", "link": "start", "says": words}]})
    assert read_lesson(write_lesson(lesson).encode()) == lesson == unpacked(packed(lesson))


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_in_words_and_comments_are_no_keys(quote):
    dotted = "a." * 400
    lesson = read_lesson(f"# {dotted}\n{SECOND}says = {quote}{dotted}{quote}".encode())
    assert lesson.step[1].says == dotted


@pytest.mark.parametrize(
    ("keys", "value", "within"),
    [
        ("expected = -40", -40, 0.8),
        ("expected = 0\nwithin = 0.1", 0, 0.1),
        ("expected = 3.14159265358979323846264", 3.14159265, 0.06283185),
        ('check = "lambda"\nwithin_percent = 5', 0.05, 0.0025),
    ],
)
def test_an_exercise_takes_its_number_and_its_allowed_difference(keys, value, within):
    lesson = read_lesson((ASKS + keys).encode())
    exercise = show_step("x", lesson, 2).exercise
    assert (exercise.value, exercise.within) == pytest.approx((value, within), abs=1e-8)
    assert read_lesson(write_lesson(lesson).encode()) == lesson


def test_writing_keeps_every_key():
    lesson = read_lesson(FILE.read_bytes())
    assert read_lesson(write_lesson(lesson).encode()) == lesson


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "format is missing"),
        (SECOND.replace("format = 1", "format = 2"), "reads format = 1, and the file has “2”"),
        (SECOND.replace("format = 1", "format = true"), "reads format = 1"),
        (SECOND.replace("format = 1", 'format = "1"'), "format = 1 without quotes"),
        (SECOND + 'says =\xa0"Pasted"', "Step 2, says: .* no-break space"),
        ('format = 1\ntitle = "T"', "at least one step"),
        ('format = 1\ntitle = "T"\n[step]\ntitle = "S"', r"under a line \[\[step]]"),
        (SECOND.replace('title = "Week 9"', ""), "lesson’s title: this key is missing"),
        (HEAD + 'link = "start"', "Step 2, title: this key is missing"),
        (HEAD + 'title = "Two"\nlnik = "start"', "Step 2, lnik: there is no such key"),
        (SECOND + "says = 3", "Step 2, says: this must be text"),
        (SECOND + "says = “Hello”", "Step 2, says: .* straight quotes"),
        (SECOND + r'says = "the \lambda"', "Step 2, says: .* backslash"),
        (SECOND + 'link = "start"\n', "Step 2, link: .*overwrite"),
        (SECOND + f'says = "{"x" * 1001}"', "Step 2, says: .* at most 1,000 characters"),
        (SECOND + 'minutes = "3"', "Step 2, minutes: this must be a valid number"),
        (SECOND + 'panel = "map"', "Step 2, panel: .* has no “map”; it has error and cloud"),
        (SECOND + 'controls = ["c", "k"]', "Step 2, controls: .* has no “k”"),
        (SECOND + 'action = "play"', "Step 2, action: .* nothing to play"),
        (SECOND + 'answer = "Yes."', "Step 2, answer: this needs a question"),
        (SECOND + 'says = "{{b.ensemble}}"', "Step 2, says: “b” is not named under compare"),
        (SECOND + 'compare.b = "start?c=7"', r"Step 2, compare.b: Held-out share \(c\) must be"),
        (HEAD + 'title = "T"\nlink = "start?T=1"', "Step 2, link: This view has no setting T"),
        (SECOND + '[[step]]\ntitle = "S"\nlink = "start"\n' * 59, "at most 60"),
        (SECOND + "#" * MAX_BYTES, "at most 100,000 bytes"),
        (SECOND + "says = " + "[" * 5000, "nested too deeply"),
        (SECOND + "a." * 12_000 + "b = 1", "nested too deeply"),
        (SECOND + "[" + "'a' . " * 12_000 + "b]", "nested too deeply"),
        (SECOND + 'says = """#""""\nx = {' + '"#".' * 12_000 + "c = 1}", "nested too deeply"),
        (SECOND.replace("format = 1", "format = 0x" + "f" * 4000), "0xf+… has too many digits"),
        (ASKS + "correct = " + "9" * 19, "9+… has too many digits"),
        (SECOND + 'markdown = "yes"', "Step 2, markdown: this must be true or false"),
        (SECOND + "expected = 0", "Step 2, expected: this needs a question"),
        (ASKS + "expected = nan", "Step 2, expected: this must be a finite number"),
        (ASKS + 'expected = 1\ncheck = "c"', "Step 2, expected: .* not both"),
        (ASKS + "within = 1\nwithin_percent = 5", "Step 2, within_percent: .* not both"),
        (ASKS + 'within = "5%"', "Step 2, within: .* write within_percent = 5 in its place"),
        (ASKS + 'within_percent = "2,5 %"', "Step 2, within_percent: .* within_percent = 2.5 "),
        (ASKS + "within = 5%", "Step 2, within: .* write within_percent = 5"),
        (ASKS + 'takes = "text"\nexpected = 1', "Step 2, expected: free text is not checked"),
        (ASKS + 'choices = ["a"]', "Step 2, choices: there must be at least two"),
        (ASKS + 'choices = ["a", "a "]', "Step 2, choices: two of them are the same"),
        (ASKS + 'choices = ["a", "b"]\ncorrect = 3', "Step 2, correct: .* from 1 to 2"),
        (ASKS + 'choices = ["a", "b"]\ncheck = "c"', "Step 2, check: .* takes nothing typed"),
        (ASKS + "correct = 1", "Step 2, correct: this needs choices"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_bad_file_gets_its_step_and_key(text, message):
    with pytest.raises(LessonError, match=message):
        read_lesson(text.encode())


@pytest.mark.parametrize(
    "link", ["https://example.org/start", "//start", "javascript:alert(1)", "../start", "qr.svg"]
)
def test_links_stay_within_the_site(link):
    with pytest.raises(LessonError, match=r"Step 2, link: .* is not a view of this site"):
        read_lesson(f'{HEAD}title = "Two"\nlink = "{link}"'.encode())


def test_a_damaged_or_swollen_link_is_refused():
    whole = packed(read_lesson(SECOND.encode()))
    for text in ("", whole[:-9], "é", "a"):
        with pytest.raises(LessonError, match="missing or cut short"):
            unpacked(text)
    with pytest.raises(LessonError, match="at most 100,000 bytes"):
        unpacked(base64.urlsafe_b64encode(zlib.compress(b" " * 10**7)).decode())


def test_quoted_values_are_the_engines_and_an_unknown_name_lists_the_known():
    def says(words):
        return show_step("x", read_lesson(f'{SECOND}says = "{words}"'.encode()), 2).says

    e = theory.Ensemble(1, 0.2, 0.05, 0, 0.1, size=float("inf"))
    error, best = theory.generalization_error(e), theory.optimal_test_fraction(1, 0.2, 0.05)
    assert says("{{ ensemble }}, {{optimum-at%}}, {{K}}") == f"{number(error)}, {best:.1%}, ∞"
    with pytest.raises(LessonError, match=r"Step 2, says: .* no readout “eror” .* ensemble"):
        says("{{eror}}")


@pytest.mark.slow
@pytest.mark.parametrize("name", BUILT_IN)
def test_the_built_in_lessons_answer_every_question(name):
    lesson = Library().find(name)
    for step in (show_step(name, lesson, n + 1) for n in range(len(lesson.step))):
        assert bool(step.asks) == bool(step.answer)
        assert "{" not in step.says + step.asks + step.answer


def test_the_exercises_have_their_known_answers():
    lesson = Library().find("exercises")
    found = [show_step("exercises", lesson, n).exercise for n in range(1, 6)]
    for exercise, known in zip(found, [0.179, 0.410, 0.772, 1 / 15, 1 / 9], strict=True):
        assert abs(exercise.value - known) < 6e-4 < exercise.within


def test_a_class_that_opens_one_bad_lesson_has_it_read_once(tmp_path, monkeypatch):
    bad = (SECOND + 'panel = "of a whole class"').encode()
    (tmp_path / "bad.toml").write_bytes(bad)
    link, tables = base64.urlsafe_b64encode(zlib.compress(bad)).decode(), []
    monkeypatch.setattr("components.lessons.file.checked", lambda t: tables.append(t) or checked(t))
    for name in ("link", "bad") * 3:
        with pytest.raises(LessonError, match=r"Step 2, panel: .* has no “of a whole class”"):
            Library(tmp_path).find(name, link)
    assert len(tables) == 2


def test_a_folder_is_served_as_it_is_now(tmp_path, caplog):
    (tmp_path / "Week9.toml").write_text(SECOND)
    (tmp_path / "tour.toml").write_text(SECOND)
    (tmp_path / "broken.toml").write_text(HEAD)
    (tmp_path.parent / "outside.toml").write_text(SECOND)
    client = create_app(Services(lessons=Library(tmp_path))).server.test_client()
    assert "broken.toml cannot be opened. Step 2, title" in caplog.text

    def opened(query, path=""):
        page = ask(client, "open", path=path, query=query)
        return page["lesson"] or page["state"]["messages"]["lesson"]

    assert opened("lesson=week9&step=2", "start")["title"] == "Two"
    (tmp_path / "Week9.toml").write_text(SECOND.replace("Two", "Changed"))
    assert opened("lesson=Week9&step=2")["title"] == "Changed"
    assert (opened("lesson=tour")["lesson"], opened("lesson=own-tour")["lesson"]) == (
        "Theory lecture",
        "Week 9",
    )
    assert "must be from 1 to 2, not “4”" in opened("lesson=week9&step=4")
    assert "Step 2, title" in opened("lesson=broken")
    assert "There is no lesson" in opened("lesson=../outside")


def test_the_command_refuses_a_missing_folder(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["--lessons", str(tmp_path / "none")])
    assert "is not a folder" in capsys.readouterr().err
