"""Stacking in the page: from a folder of predictions to a file of blended ones."""

import io

import numpy as np
import pandas as pd
from pytest import approx

import theory
from tests.support.menus import choose

Y, *MISSES = np.random.default_rng(0).normal(size=(4, 200))
GUESSES = Y[:, None] + np.transpose(MISSES) * [0.5, 1, 2]
MODELS = ["forest", "net", "line"]


def give(lab, slot, tables):
    files = [
        {"name": name, "mimeType": "text/csv", "buffer": table.to_csv(index=False).encode()}
        for name, table in tables.items()
    ]
    lab.page.locator(f'[data-slot="{slot}"] input[type=file]').set_input_files(files)


def saved(lab, button):
    return pd.read_csv(io.BytesIO(lab.download(button)))


def test_fewer_rows_shrink_the_samples_weights(lab):
    lab.open("blend")
    assert "stacking" in lab.sentence and "so use them" in lab.sentence
    assert not {"ridge", "tecator"} & {*lab.page.locator(".below").inner_text().lower().split()}
    lab.press("What if I have only 40 rows?").settle()
    assert np.ptp(lab.curve("weights")[1]) < 0.8 * np.ptp(lab.curve("unshrunk")[1])
    assert "use the plain average" in lab.sentence


def test_a_file_for_each_model_becomes_a_file_of_blended_rows(lab):
    files = {
        f"{name}.csv": pd.DataFrame({"id": range(200), "y_true": Y, "pred": own}).sample(
            frac=1, random_state=seed
        )
        for seed, (name, own) in enumerate(zip(MODELS, GUESSES.T, strict=True))
    }
    give(lab.open("blend"), "picker", files)
    lab.wait_for_text("Now: forest.csv and 2 more")
    assert lab.settle().curve("unshrunk")[1] == approx(theory.blend(GUESSES, Y).weights, abs=1e-6)
    assert not lab.page.get_by_label("Separator").is_visible()
    weights = lab.curve("weights")[1]

    new = np.random.default_rng(1).normal(size=(3, 12))
    files = {
        f"{name}.csv": pd.DataFrame({"id": range(500, 512), "pred": own})
        for name, own in zip(MODELS, new, strict=True)
    }
    give(lab, "buttons", dict(list(files.items())[:2]))
    lab.page.get_by_role("alert").get_by_text("line").wait_for()
    give(lab, "buttons", files)
    lab.wait_for_text("Download blended.csv")
    blended = saved(lab, "Download blended.csv")
    assert list(blended["id"]) == list(range(500, 512)) and not lab.alerts
    assert blended.iloc[:, 1].to_numpy() == approx(weights @ new, abs=1e-5)

    assert len(lab.press("Back to the sample").settle().curve("weights")[1]) == 5


def test_a_question_unfolds_the_reading_and_each_view_keeps_its_table(lab):
    table = pd.DataFrame(np.c_[Y, GUESSES], columns=["price", "=1+1", "b", "c"])
    give(lab.open("blend"), "picker", {"unnamed.csv": table})
    lab.page.locator(".question").wait_for()
    assert lab.page.get_by_label("Separator").is_visible()
    lab.page.locator(".question button", has_text="price").click()
    lab.wait_for_text("Download weights")
    weights = saved(lab.settle(), "Download weights")
    assert weights["advised_weight"].to_numpy() == approx(lab.curve("weights")[1], abs=1e-6)
    assert weights["model"][0] == "'=1+1"

    choose(lab, "data").wait_for_text("Now: a sample")
    lab.press("Blend your own models instead", "link").wait_for_text("Now: unnamed.csv")
    assert len(lab.settle().curve("weights")[1]) == 3


def test_a_new_file_inherits_no_answers(lab):
    first = pd.DataFrame(np.c_[Y, GUESSES], columns=["price", *MODELS])
    give(lab.open("blend"), "picker", {"first.csv": first.assign(part=np.arange(200) % 4)})
    lab.page.locator(".question button", has_text="price").click()
    lab.wait_for_text("Download weights")
    lab.settle().page.get_by_label("Folds by").select_option("part")
    lab.wait_for_text("The 4 folds in “part”")
    give(lab, "buttons", {"new.csv": first[MODELS].rename(columns={"net": "other"})})
    lab.page.locator(".question button", has_text="other").click()
    lab.wait_for_text("Download blended.csv")

    give(lab, "picker", {"second.csv": first.rename(columns={"price": "y_true"})})
    lab.wait_for_text("Predicting “y_true” from 3 models")
    assert not lab.page.get_by_text("Download blended.csv").is_visible()
    give(lab, "buttons", {"new.csv": first[MODELS]})
    lab.wait_for_text("Download blended.csv")
    assert not lab.alerts
