"""A user's own table, in the page."""

import csv
import io

import numpy as np
from pytest import approx

import theory
from components import table_import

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
    return values, table_import.csv_text(names, values.tolist())


def forecast_drawn(lab, X, y):
    c, drawn = lab.settle().curve("ensemble")
    exact = theory.forecast(X, y).error(float(lab.query["lambda"]), c, float(lab.query["K"]))
    return drawn**2 == approx(exact, rel=1e-3)


def test_the_sample_is_forecast_and_checked(lab):
    sample = table_import.prepare(table_import.sample_table())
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
    lab.page.get_by_text("Choose the input columns").click()
    lab.page.get_by_label("secret_name").last.uncheck()
    lab.press("Use these columns").wait_for_text("Predicting “a” from 2 columns")
    lab.press("Start", "link").page.go_back()
    assert forecast_drawn(lab.settle(), values[:, 2:], values[:, 0])
    assert "secret_name" not in site.log() + lab.page.url


def test_an_ambiguous_file_can_be_settled(lab):
    lab.open("data").wait_for_text("215 rows")
    upload(
        lab,
        "x;y\n" + "".join(f"{k % 7 + 1}.{k * 37 % 900 + 100};{k * k % 11}\n" for k in range(30)),
    )
    lab.page.get_by_role("alert").get_by_text("row 2").wait_for()
    lab.press("Use a decimal point").wait_for_text("from 1 column in 30 rows")


def test_predictions_are_weighted(lab):
    rng = np.random.default_rng(1)
    truth = rng.normal(size=200).round(4)
    guesses = (truth[:, None] + rng.normal(size=(200, 3)) * [0.5, 1, 2]).round(4)
    rows = np.column_stack([truth, guesses]).tolist()
    text = "truth,=1+1,forest,net\n" + "\n".join(",".join(map(str, row)) for row in rows)
    lab.open("data").page.get_by_label("It holds").select_option("blend")
    lab.wait_for_text("loose ridge")
    upload(lab, text)
    lab.wait_for_text("Predicting “truth”")
    miss = guesses - truth[:, None]
    expected = theory.optimal_weights(miss.T @ miss / 200)
    assert lab.settle().curve("weights")[1] == approx(expected, abs=1e-6)
    assert "did not choose the weights" in lab.sentence
    saved = list(csv.reader(io.StringIO(lab.download("Download weights").decode("utf-8-sig"))))
    assert [float(row[1]) for row in saved[1:]] == approx(expected)
    assert saved[1][0].endswith("=1+1") and not saved[1][0].startswith("=")
