"""The main journeys in Safari's engine and in Firefox."""

import csv
import io
import math
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from pytest import approx
from selenium.webdriver import ActionChains, Keys

import theory
from tests.browser.test_data import made_up
from tests.browser.test_offline import exported
from tests.browser.test_point_editing import PIXEL, SMALL
from tests.support import webdrivers
from tests.support.relay import relay_to

KEEP_DOWNLOADS = """
  const made = URL.createObjectURL;
  URL.createObjectURL = (blob) => (blob.text().then((text) => (window.saved = text)), made(blob));
  HTMLAnchorElement.prototype.click = function () { window.savedAs = this.download; };
"""


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def driver(request):
    with getattr(webdrivers, request.param)() as driver:
        driver.set_window_size(1366, 900)
        yield driver


@pytest.fixture
def lab(driver, site):
    lab = webdrivers.DrivenLab(driver, site.url)
    yield lab
    assert lab.run("return problems") == []
    assert not driver.find_elements("css selector", "[role=alert]:not(:empty)")


def assert_figure_1_at(lab, decay):
    lab.until(f"location.search.includes('lambda={decay}&')")
    drawn = lab.settle().trace("ensemble")
    students = theory.Ensemble(1, 0.2, float(decay), 0, np.c_[drawn["x"]], size=math.inf)
    assert drawn["y"] == approx(theory.generalization_error(students), rel=1e-5)


def test_drawing_dragging_and_typing(lab):
    assert_figure_1_at(lab.open("large-ensemble?trials=10&lambda=0.05&c=0.1"), "0.05")
    lab.wait_for_text("; 10 trials")
    formula = lab.find(".side .formula")
    assert 50 < formula.get_property("scrollWidth") <= formula.get_property("clientWidth")
    term = lab.find(".sentence [data-term]")
    assert term.value_of_css_property("text-decoration-style") == "dotted"
    dragged = lab.drag("lambda", 60).settle().value("lambda")
    assert float(dragged) > 0.1
    assert_figure_1_at(lab, dragged)
    assert_figure_1_at(lab.type("lambda", "0.125" + Keys.ENTER), "0.125")
    lab.type("lambda", "0.1").labelled("Go to the best hold-out").click()
    assert_figure_1_at(lab, "0.1")
    assert float(lab.value("c")) == approx(0.179, abs=5e-4)


@pytest.mark.parametrize("way_back", [".thumbnails button:nth-child(3)", "h1"])
def test_training_and_tapping_a_thumbnail_and_returning(lab, way_back):
    drawn = lab.open("networks?epochs=60&K=5").trace("ensemble-map")
    points = np.stack(np.meshgrid(drawn["x"], drawn["y"]), axis=-1).reshape(-1, 2)
    members = theory.replicate(5, epochs=60).predict(points).reshape(5, 64, 64)
    assert np.array(drawn["z"]) == approx(members.mean(axis=0), abs=1e-4)
    # Events alone, since neither desktop driver has a finger. On iOS a tap gives a button no focus.
    tap = """for (const type of ['pointerdown', 'pointerup', 'pointerleave', 'click']) {
      const options = { pointerType: 'touch', bubbles: type !== 'pointerleave' };
      arguments[0].dispatchEvent(new PointerEvent(type, options));
    }"""
    lab.run(tap, lab.find(".thumbnails button:nth-child(3)"))
    assert np.array(lab.trace("member-map")["z"]) == approx(members[2], abs=0.003)
    lab.run(tap, lab.find(way_back))
    assert lab.trace("ensemble-map") == drawn


def test_editing_points(lab):
    def point_at(x, y):
        moves = ActionChains(lab.driver, duration=50)
        left, top = lab.run(f"return ({PIXEL})(arguments[0])", [x, y])
        moves.w3c_actions.pointer_action.move_to_location(round(left), round(top))
        return moves

    def edits(matching):
        lab.until(f"/edits={matching}/.test(location.search)")
        return parse_qs(urlsplit(lab.settle().driver.current_url).query)["edits"][0]

    lab.open(SMALL)
    point_at(2.5, -2.5).click().perform()
    assert edits("add1_[^&]*_1") == "add1_2.5_-2.5_1"
    lab.labelled("Move").click()
    point_at(2.5, -2.5).click_and_hold().perform()
    for step in (2, 1, 0):
        point_at(step, -step).perform()
    point_at(-1, 1).release().perform()
    x, y = map(float, edits("add1_-(1|0[.]9)").split("_")[1:3])
    assert (x, y) == approx((-1, 1), abs=0.05)
    drawn = lab.trace("label-1")
    assert np.hypot(np.array(drawn["x"]) - x, np.array(drawn["y"]) - y).min() < 1e-3
    lab.labelled("Undo").click()
    assert edits("add1_2.5") == "add1_2.5_-2.5_1"


@pytest.mark.usefixtures("client")  # Dash's layouts need an application
def test_a_file_works_from_disk(lab, tmp_path):
    content = exported("large-ensemble", "simulate=off", "lambda")
    (tmp_path / "file.html").write_bytes(content)
    lab.url = f"{tmp_path.as_uri()}/"
    decay = float(lab.open("file.html").drag("lambda", 60).settle().value("lambda"))
    assert decay > 0.1
    drawn = lab.trace("ensemble")
    students = theory.Ensemble(1, 0.2, decay, 0, np.c_[drawn["x"]], size=math.inf)
    assert drawn["y"] == approx(theory.generalization_error(students), rel=1e-5)
    assert "Ensemble ε" in lab.find(".main .infolayer").get_property("textContent")
    assert lab.until("[...document.fonts].every((font) => font.status === 'loaded')")


def test_uploading(lab, tmp_path):
    values, text = made_up(["a", "b", "c", "y"])
    (tmp_path / "table.csv").write_text(text, "utf-8")
    lab.open("data").find("input[type=file]").send_keys(str(tmp_path / "table.csv"))
    lab.wait_for_text("Predicting “y” from 3 columns")
    drawn, forecast = lab.settle().trace("ensemble"), theory.forecast(values[:, :3], values[:, 3])
    exact = forecast.error(float(lab.value("lambda")), np.array(drawn["x"]), float(lab.value("K")))
    assert np.square(drawn["y"]) == approx(exact, rel=1e-3)


def test_exporting(lab):
    drawn = lab.open("weights?simulate=off").trace("optimal")
    lab.run(KEEP_DOWNLOADS)
    lab.labelled("Share and save").click()
    lab.find("a[data-export=csv]").click()
    rows = csv.DictReader(io.StringIO(lab.until("window.saved")))
    assert [float(row["y"]) for row in rows if row["series"] == "optimal"] == approx(drawn["y"])
    assert lab.run("return savedAs") == "weights.csv"


def test_a_lost_request_is_sent_again(lab, site):
    with relay_to(site.port) as relay:
        lab.url = relay.url
        lab.open("large-ensemble?simulate=off")
        relay.to_lose = b"/api/update"
        assert_figure_1_at(lab.type("lambda", "0.0123" + Keys.ENTER), "0.0123")
        assert relay.to_lose is None


def test_a_held_key_stays_within_the_limit_on_history(lab):
    thumb = lab.open("large-ensemble?simulate=off&c=0").find('[data-param="c"] [role=slider]')
    lab.run("arguments[0].focus()", thumb)
    keys = Keys.ARROW_RIGHT * 90 + Keys.ARROW_LEFT * 60
    ActionChains(lab.driver).send_keys(keys).perform()
    lab.until("location.search.includes('c=0.3&')")
    lab.run("window.neverReloaded = true; arguments[0].click()", lab.find("a[rel=next]"))
    lab.until("!location.pathname.includes('large-ensemble')")
    assert lab.settle().run("return window.neverReloaded")
