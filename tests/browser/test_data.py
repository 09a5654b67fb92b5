"""A user's own table, in the page."""

import io

import numpy as np
import openpyxl
import pytest
from pytest import approx

import theory
from components.table_import.samples import sample_file
from components.table_report.download import csv_text
from tests.browser.test_layout import CLIPPED, PHONE
from tests.support.commands import DATA
from tests.support.menus import choose
from tests.support.tables import load

MARKUP = "<img src=x onerror=alert(1)>"


def upload(lab, text, name="table.csv"):
    content = text if isinstance(text, bytes) else text.encode()
    lab.page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": content}
    )


def made_up(names, rows=120):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(rows, len(names) - 1))
    values = np.column_stack([x, x @ rng.normal(size=x.shape[1]) + rng.normal(size=rows)]).round(4)
    return values, csv_text(names, values.tolist())


def forecast_drawn(lab, X, y, groups=None, power=2):
    c, drawn = lab.settle().curve("ensemble")
    exact = theory.forecast(X, y, groups=groups).error(
        float(lab.query["lambda"]), c, float(lab.query["K"])
    )
    return drawn**power == approx(exact, rel=1e-3)


def test_the_sample_is_forecast_and_checked(lab):
    sample = load(sample_file())
    lab.open("data").wait_for_text("from 100 columns in 215 rows")
    assert forecast_drawn(lab, sample.X, sample.y)
    lab.press("Check it").wait_for_text("Forecast and check")
    assert lab.curve("checked")[0] == approx([0.68])
    assert b"Tuned ridge fit" in lab.download("Download check")
    assert not lab.type("c", "0.3").traces("checked")
    assert lab.download("Download forecast").startswith(b"panel,series,x,y,stderr")


def test_an_upload_is_sent_once_and_survives_mistakes(lab, site):
    values, text = made_up(["a", "secret_name", "c", MARKUP], rows=3000)
    lab.open("data").wait_for_text("215 rows")
    upload(lab, text)
    lab.wait_for_text(f"Predicting “{MARKUP}” from 3 columns")
    assert forecast_drawn(lab, values[:, :3], values[:, 3])
    assert lab.page.locator("main img").count() == 0
    assert "<img src=x" in lab.page.locator(".main .ytitle").text_content()

    lab.requests.clear()
    assert forecast_drawn(lab.drag("K", 50), values[:, :3], values[:, 3])
    assert max(len(request.post_data or "") for request in lab.requests) < len(text) / 4

    for bad, cause in ((b"", "empty"), (b"1," * 6_000_000, "limit is 10 MB")):
        upload(lab, bad)
        lab.page.get_by_role("alert").get_by_text(cause).wait_for()
        assert forecast_drawn(lab, values[:, :3], values[:, 3])

    lab.page.locator('[data-pick="target"]').select_option("a")
    lab.wait_for_text("Predicting “a” from 3 columns")
    lab.page.get_by_label("Role of secret_name").select_option("ignored")
    lab.wait_for_text("Predicting “a” from 2 columns")
    choose(lab, "start").page.go_back()
    assert forecast_drawn(lab.settle(), values[:, 2:], values[:, 0])
    assert "secret_name" not in site.log() + lab.page.url


def test_an_ambiguous_file_can_be_settled(lab):
    lab.open("data").wait_for_text("215 rows")
    upload(
        lab,
        "x;y\n" + "".join(f"{k % 7 + 1}.{k * 37 % 900 + 100};{k * k % 11}\n" for k in range(30)),
    )
    lab.page.get_by_role("alert").get_by_text("row 2").wait_for()
    lab.press("Use a decimal point").press("They are amounts").wait_for_text(
        "from 1 column in 30 rows"
    )


def test_questions_hide_the_result_until_each_is_answered(lab):
    rows = [row.split(",") for row in (DATA / "code_in_wide_column.csv").read_text().split()[1:]]
    lines = [f"{a},{b},{'Yes' if k % 3 else 'No'}" for k, (a, b, _) in enumerate(rows)]
    upload(lab.open("data"), "\n".join([f"{MARKUP},temp,sold", *lines]))
    lab.wait_for_text("Which column is the target?")
    assert len(lab.alerts) == 2 and not lab.page.locator(".sentence").is_visible()
    assert lab.page.locator("main img").count() == 0
    assert len(lab.press("It means missing").alerts) == 1
    lab.press("Predict “sold”").wait_for_text("Predicting “sold” from 2 columns")
    X = np.array(rows, float)[:, :2]
    X[X[:, 0] == -200, 0] = np.median(X[X[:, 0] != -200, 0])
    # A Brier score is drawn as it is, not as its root.
    assert forecast_drawn(lab, X, np.arange(60) % 3 > 0, power=1) and not lab.alerts


def test_groups_can_be_overridden(lab):
    upload(lab.open("data"), (DATA / "repeated_subjects.csv").read_bytes())
    lab.wait_for_text("Rows with the same “subject_id” are held out together: 20 groups.")
    table = np.loadtxt(DATA / "repeated_subjects.csv", delimiter=",", skiprows=1)
    assert forecast_drawn(lab, table[:, 1:4], table[:, 4], groups=table[:, 0])
    lab.page.get_by_label("Rows belong together by").select_option("none")
    assert forecast_drawn(lab, table[:, 1:4], table[:, 4])


def test_a_time_series_is_measured_on_its_latest_rows_at_each_setting(lab):
    content = (DATA / "time_ordered.csv").read_bytes().replace(b"actual", b"x")
    upload(lab.open("data"), content)
    lab.wait_for_text("the mean squared error on the latest rows")
    lab.type("c", "0.25").type("K", "3").wait_for_text("With 3 students")
    data = load(content)
    check = theory.tabular.check(data.X, data.y, float(lab.query["lambda"]), 0.25, 3, ordered=True)
    assert f"is {check.ensemble.value:.3g} ±" in lab.settle().sentence
    assert lab.curve("data")[1] == approx(data.y[150:], rel=1e-4)
    lab.control("model").locator("select").select_option("trees")
    lab.wait_for_text("With 3 trees")
    assert b"Single tree" in lab.settle().download("Download check")
    lab.page.get_by_label("Time order by").select_option("none")
    lab.wait_for_text("the forecast mean squared error")


def test_the_navigation_opens_on_trees_that_win(lab):
    choose(lab.open("start"), "data").wait_for_text("from 8 columns in 992 rows")
    assert lab.page.locator('.views a[href^="/data"]').get_attribute("aria-current") == "page"
    rivals = [lab.curve(name)[1].min() for name in ("members", "best-single")]
    assert lab.curve("ensemble")[1].min() < 0.75 * min(rivals)
    assert not lab.box("lambda").is_visible()
    lab.press("Check it").wait_for_text("beats a single tree on all training rows")
    assert b"Single tree" in lab.download("Download check")
    lab.control("sample").locator("select").select_option("tecator")
    lab.wait_for_text("from 100 columns in 215 rows")
    assert "above a tuned ridge fit" in lab.settle().sentence


def test_trees_are_grown_on_an_upload_when_asked_for(lab):
    values, text = made_up(["a", "b", "y"])
    upload(lab.open("data"), text)
    lab.wait_for_text("from 2 columns in 120 rows")
    lab.settle().control("model").locator("select").select_option("trees")
    lab.wait_for_text("With 10 trees")
    c, drawn = lab.settle().curve("ensemble")
    expected = theory.tabular.forecast_trees(values[:, :2], values[:, 2]).error(c, 10)
    assert drawn**2 == approx(expected, rel=1e-3)
    upload(lab, made_up(["a", "b", "y"], rows=20)[1])
    lab.wait_for_text("one student with this λ")  # too few rows for trees


def test_the_preview_changes_how_the_table_is_read(lab):
    values, _ = made_up(["x", "y"], rows=40)
    x, y = values.T
    code = np.arange(40) % 3
    rows = [f"{k * 3},{code[k]},{-7 if k == 1 else x[k]},{y[k]}" for k in range(40)]
    lab.open("data").add_latency(200)
    upload(lab, "\n".join(["id,code,x,y", *rows]))
    lab.wait_for_text("Predicting “y” from 2 columns")
    label = lab.settle().page.get_by_label
    assert label("Type of id").input_value() == "identifier"
    # None of these waits for the one before it.
    label("Type of code").select_option("category")
    label("More missing-value codes").fill("-7")
    label("More missing-value codes").press("Enter")
    label("Role of id").select_option("input")
    lab.settle().wait_for_text("Predicting “y” from 3 columns")
    filled = np.where(np.arange(40) == 1, np.median(np.delete(x, 1)), x)
    assert forecast_drawn(lab, np.column_stack([np.arange(40), np.eye(3)[code], filled]), y)
    second = lab.page.locator(".preview tbody tr").nth(1).locator("th, td").all_inner_texts()
    assert second == ["Row 3", "3", "1", "missing", f"{y[1]:g}"]


def test_a_refused_workbook_is_put_right_in_the_preview(lab):
    values, _ = made_up(["x", "y"], rows=30)
    book, stream = openpyxl.Workbook(), io.BytesIO()
    data = book.create_sheet("Data")
    for row in [[850, 900], *values.tolist()]:
        data.append(row)
    for number in range(199):
        book.active.append([f"remark {number}"])
    book.save(stream)
    upload(lab.open("data"), stream.getvalue(), "book.xlsx")
    lab.page.get_by_role("alert").get_by_text("only one column").wait_for()
    lab.press("Change how it is read").page.locator(":focus").select_option("Data")
    lab.wait_for_text("Are these the columns' names, or data?")
    lab.press("Data").wait_for_text("Predicting “column 2” from 1 column in 31 rows")
    lab.page.get_by_label("Row of names").fill("1")
    lab.page.get_by_label("Row of names").press("Enter")
    lab.wait_for_text("Predicting “900” from 1 column in 30 rows")
    assert forecast_drawn(lab, values[:, :1], values[:, 1]) and not lab.alerts


def test_the_decimal_mark_keeps_the_target_and_stays_with_its_file(lab):
    rows = "".join(f"{k % 7 + 1}.{k * 37 % 900 + 100},{k * k % 31}\n" for k in range(30))
    upload(lab.open("data"), "x,y\n" + rows)
    lab.wait_for_text("Predicting “y”")
    lab.page.get_by_label("Role of x").select_option("target")
    mark = lab.settle().page.get_by_label("Decimal mark")
    mark.select_option("comma")
    assert "“x”" in lab.settle().sentence
    assert lab.page.locator(".preview td.target").first.inner_text() == "1100"
    upload(lab, "x,y\n" + rows, "next.csv")
    lab.wait_for_text("Now: next.csv")
    assert mark.input_value() == "auto"
    assert lab.page.locator(".preview td.input").first.inner_text() == "1.1"


def test_share_says_that_the_table_is_left_out(lab):
    notice = lab.page.get_by_text("Your table is left out")
    lab.open("data").share()
    notice.wait_for()
    choose(lab.press("Close"), "start").share()
    lab.page.locator("dialog.share").wait_for()
    assert not notice.is_visible()


def test_on_a_phone_the_upload_box_comes_first(lab):
    lab.page.set_viewport_size({"width": 360, "height": 740})
    lab.open("data").wait_for_text("215 rows")
    box, plot = (lab.page.locator(part).bounding_box() for part in (".drop", ".panel.main"))
    assert box["y"] + box["height"] < min(plot["y"], 740)
    assert lab.page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize(("size", "scale"), [({}, 1e12), ({}, 5e5), (PHONE, 1e12)])
def test_large_numbers_stay_whole_and_clear_of_their_labels(visit, site, size, scale):
    lab, names = visit(site.url, **size).open("data"), ["a", "b", "price"]
    lab.wait_for_text("215 rows")
    upload(lab, csv_text(names, (scale * made_up(names)[0]).tolist()))
    lab.wait_for_text("Predicting “price”")
    lab.settle().press("Check it").wait_for_text("Mean squared errors:")
    parts = lab.page.locator('[data-slot="verdict"] :is(dt, dd)')
    lines = "(part) => part.clientHeight / parseFloat(getComputedStyle(part).lineHeight)"
    assert parts.count() and not lab.page.evaluate(CLIPPED)
    for part in parts.all():
        assert part.evaluate("(part) => part.scrollWidth <= part.clientWidth + 1")
        assert round(part.evaluate(lines)) == 1, part.inner_text()
