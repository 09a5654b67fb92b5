"""An impatient person on a slow link: nothing that they do is lost, or done out of order."""

import re

import pytest
from pytest import approx

import theory
from components.views.catalog import VIEWS
from tests.browser.test_data import made_up, upload
from tests.support.menus import reveal

FIVE = "builder?lambda=0.01,0.02,0.03,0.04,0.05&T=0.1,0.2,0.3,0.4,0.5&simulate=off"


@pytest.fixture
def slow(lab):
    def opened(address):
        lab.open(address).add_latency(300)
        return lab

    return opened


def type_without_enter(lab, key, text, student=0):
    lab.box(key, student).click(click_count=3)
    lab.page.keyboard.type(text)


def click(lab, name, hold=0):
    lab.reach(name, exact=True).click(delay=hold)


@pytest.mark.parametrize("hold", [0, 700], ids=["a quick click", "the reply comes in mid-click"])
def test_typing_and_then_going_to_the_best_hold_out(slow, hold):
    lab = slow("large-ensemble")
    type_without_enter(lab, "lambda", "0.1")
    click(lab, "Go to the best hold-out", hold)
    assert float(lab.settle().query["c"]) == approx(0.179, abs=5e-4)
    assert lab.query["lambda"] == "0.1"


def test_typing_and_then_setting_each_hold_out(slow):
    lab = slow("builder")
    type_without_enter(lab, "lambda", "0.1", student=1)
    click(lab, "Give each its best hold-out")
    shares = [float(text) for text in lab.settle().query["c"].split(",")]
    assert shares == approx(theory.optimal_test_fraction(1, 0.2, [0.01, 0.1, 0.15, 0.5]))


def test_typing_and_then_pinning(slow):
    lab = slow("large-ensemble")
    type_without_enter(lab, "lambda", "0.1")
    click(lab, "Pin")
    assert "lambda=0.1&" in lab.settle().query["pin"]
    assert lab.curve("pinned-ensemble")[1] == approx(lab.curve("ensemble")[1])


def test_typing_and_then_sharing_exporting_or_leaving(slow):
    lab = slow("large-ensemble?simulate=off")
    type_without_enter(lab, "lambda", "0.1")
    click(lab, "Link, QR code or embed…")
    lab.page.locator(".share .address").get_by_text("lambda=0.1&").wait_for()
    click(lab, "Close")
    lab.page.get_by_text("Share and save", exact=True).click()
    type_without_enter(lab, "lambda", "0.2")
    lab.page.get_by_text("Share and save", exact=True).click()
    assert b"weight_decay=0.2," in lab.download("Python script", "link")
    type_without_enter(lab, "lambda", "0.3")
    reveal(lab, "weights").click()
    lab.page.get_by_role("heading", name=VIEWS["weights"].question).wait_for()
    lab.page.go_back()
    assert lab.settle().box("lambda").input_value() == "0.3"


def test_a_mistake_outlasts_the_click_that_follows_it(slow):
    lab = slow("large-ensemble")
    type_without_enter(lab, "lambda", "abc")
    click(lab, "Pin")
    assert "“abc”" in lab.settle().alerts[0] and lab.box("lambda").input_value() == "abc"


def test_typing_while_markers_stream_in_on_a_slow_machine(slow):
    lab = slow("large-ensemble?trials=2000")
    lab.page.context.new_cdp_session(lab.page).send("Emulation.setCPUThrottlingRate", {"rate": 6})
    for pause, text in ((0, "0.1"), (40, "0.125"), (200, "0.015"), (450, "0.25")):
        lab.wait_for_text(re.compile(r"\d of \d"))
        lab.box("lambda").click(click_count=3)
        lab.page.keyboard.type(text, delay=pause)
        assert lab.box("lambda").input_value() == text
        lab.page.keyboard.press("Enter")
        assert lab.settle().query["lambda"] == text


def test_typing_on_while_the_last_value_is_answered(slow):
    lab = slow("large-ensemble")
    type_without_enter(lab, "lambda", "0.1")
    lab.page.keyboard.press("Enter")
    lab.page.keyboard.type("25", delay=400)
    assert lab.box("lambda").input_value() == "0.125"


def test_dragging_k_down_and_back_keeps_the_students(slow):
    lab = slow(FIVE)
    before, step = lab.query, lab.control("K").locator(".slider").bounding_box()["width"] / 19
    assert lab.drag("K", -2 * step, seconds=1).settle().query["K"] == "3"
    assert lab.drag("K", 2 * step, seconds=1).settle().query == before
    assert lab.box("T", 4).input_value() == "0.5"


@pytest.mark.parametrize("latency", [0, 300])
def test_a_double_click_removes_one_student_and_the_sweep_keeps_its_own(lab, latency):
    lab.open(f"{FIVE}&sweep=c&student=3").add_latency(latency)
    lab.page.get_by_role("button", name="Remove student 2").dblclick(delay=60)
    assert (lab.settle().query["lambda"], lab.query["student"]) == ("0.01,0.03,0.04,0.05", "2")


def test_an_edit_right_after_a_removal_reaches_the_student_that_was_shown(slow):
    lab = slow(FIVE)
    lab.page.get_by_role("button", name="Remove student 1").press("Enter")
    assert lab.box("lambda", 1).input_value() == "0.03"
    lab.type("T", "0.9", student=1)
    assert (lab.query["lambda"], lab.query["T"]) == ("0.02,0.03,0.04,0.05", "0.2,0.9,0.4,0.5")


def test_back_during_a_change_undoes_only_that_change(slow):
    lab = slow("weights?simulate=off").type("T", "0.3").type("T", "0.5")
    lab.page.evaluate("document.querySelector('[data-preset*=\"3d\"]').click(); history.back()")
    assert lab.settle().settle().box("T").input_value() == "0.5"


def test_a_double_click_pins_and_escape_only_takes_back_the_typing(slow):
    lab = slow("two-groups?simulate=off")
    before = lab.query
    lab.reach("Pin", exact=True).dblclick(delay=40)
    assert "pin" in lab.settle().query and lab.query["sigma2"] == before["sigma2"]
    lab.press("Projector").wait_for_text("Leave projector mode")
    assert lab.settle().type("T", "-4").alerts
    lab.page.keyboard.press("Escape")
    assert not lab.settle().alerts and lab.box("T").input_value() == "0.1"
    assert lab.query["mode"] == "present"


def checked_error(lab):
    lab.wait_for_text("Forecast and check")
    return lab.settle().curve("checked")[1][0] ** 2


def test_checking_while_a_file_or_a_target_loads(slow):
    lab = slow("data")
    values, text = made_up(["a", "b", "c", "y"])
    upload(lab, text)
    click(lab, "Check it")
    lab.wait_for_text("Predicting “y” from 3 columns")
    for column in (3, 0):
        X, y = values[:, [k for k in range(4) if k != column]], values[:, column]
        error = checked_error(lab)
        expected = theory.tabular.check(X, y, float(lab.query["lambda"]), float(lab.query["c"]), 10)
        assert error == approx(expected.ensemble.value, rel=1e-5)
        lab.page.locator('[data-pick="target"]').select_option("a")
        click(lab, "Check it")
        lab.wait_for_text("Predicting “a” from 3 columns")
        lab.settle()


@pytest.mark.parametrize("hold", [100, 900], ids=["a quick click", "the reply comes in mid-click"])
def test_typing_a_missing_code_and_then_checking(slow, hold):
    lab = slow("data")
    values, text = made_up(["a", "b", "c", "y"])
    upload(lab, text + "1,2,3,77\n")
    lab.wait_for_text("in 121 rows")
    lab.settle()
    lab.page.get_by_label("More missing-value codes").fill("77")
    click(lab, "Check it", hold)
    error, setting = checked_error(lab), [float(lab.query[key]) for key in ("lambda", "c")]
    expected = theory.tabular.check(values[:, :3], values[:, 3], *setting, 10)
    assert error == approx(expected.ensemble.value, rel=1e-5)


def test_after_a_refused_file_the_menus_act_on_the_table_shown(slow):
    lab = slow("data")
    upload(lab, made_up(["pred_a", "pred_b", "pred_c", "y"])[1], "good.csv")
    upload(lab, b"", "empty.csv")
    click(lab, "Check it")
    lab.page.get_by_role("alert").get_by_text("empty").wait_for()
    assert not lab.settle().traces("checked")  # it was meant for the file that failed
    lab.wait_for_text("still use the table that was last read")
    lab.page.locator('[data-pick="target"]').select_option("pred_c")
    lab.wait_for_text("Predicting “pred_c”")
    assert not lab.settle().alerts
    lab.wait_for_text("Now: good.csv")
