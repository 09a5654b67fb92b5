"""Answer sheets of version 1, the digests that they hold, and the columns of their marks."""

from components.cli import main
from tests.support.sheets import HOMEWORK, SHEET, rows_in


def test_a_sheet_of_version_1_is_marked_with_its_lesson(capsys):
    assert main(["mark", str(HOMEWORK), str(SHEET)]) == 0
    (row,) = rows_in(capsys.readouterr().out)
    assert list(row.items())[:18] == [
        ("Name", "Student Å"),
        ("Score", "2"),
        ("Out of", "3"),
        ("Q1: The best hold-out", "'0,18"),
        ("Q1 mark", "1"),
        ("Q1 picture", "https://example.org/large-ensemble?lambda=0.1&c=0.18"),
        ("Q2: Four corners", "'1/9"),
        ("Q2 mark", "1"),
        ("Q2 picture", "large-ensemble?c=0.3"),
        ("Q3: What averaging lowers", "Choice A: The bias"),
        ("Q3 mark", "0"),
        ("Q3 picture", "https://example.org/large-ensemble?c=0.3"),
        ("Q4: In your own words", 'The students differ more.\nTheir errors then "cancel".'),
        ("Q4 mark", ""),
        ("Q4 picture", "https://example.org/large-ensemble?c=0.3"),
        ("Saved (UTC)", "2026-12-31 10:15:00"),
        ("File", row["File"]),
        ("Note", ""),
    ]
    assert row["File"].endswith("/sheet-1.txt")
