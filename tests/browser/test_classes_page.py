"""A table of classes, in the page."""

import io

import pandas as pd
from pytest import approx

import theory
from tests.support.commands import DATA


def test_the_sample_of_classes_is_forecast_and_checked(lab):
    lab.open("data?model=trees&sample=penguins&c=0.5&K=20")
    lab.wait_for_text("summed over the 3 classes")
    lab.wait_for_text("from 4 columns in 342 rows")
    assert lab.page.locator(".main .ytitle").text_content() == "Brier score for species"
    lab.press("Check it").wait_for_text("Commonest class’s mistakes")
    scores = pd.read_csv(io.BytesIO(lab.download("Download check")), index_col="what")
    assert lab.curve("checked")[1] == approx([scores.iloc[0]["mean_squared_error"]], rel=1e-3)


def test_codes_are_asked_about_and_the_answer_can_be_changed(lab):
    table = pd.read_csv(DATA / "class_codes.csv")

    def drawn_and_expected(task):
        c, drawn = lab.settle().curve("ensemble")
        forecast = theory.forecast(table.iloc[:, :3], table["class"], task=task)
        return drawn, forecast.error(float(lab.query["lambda"]), c, float(lab.query["K"]))

    lab.open("data").wait_for_text("215 rows")
    lab.page.locator("input[type=file]").set_input_files(DATA / "class_codes.csv")
    lab.wait_for_text("holds only 1, 3 and 7")
    lab.press("They are classes")
    lab.wait_for_text("summed over the 3 classes")
    drawn, expected = drawn_and_expected("classes")
    assert drawn == approx(expected, rel=1e-3)

    lab.page.get_by_label("The target holds").select_option("numbers")
    lab.wait_for_text("predictions of “class” typically miss by")
    drawn, expected = drawn_and_expected("numbers")
    assert drawn**2 == approx(expected, rel=1e-3)
