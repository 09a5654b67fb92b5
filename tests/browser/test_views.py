"""Every view draws the engine's numbers, and behaves as a plot should."""

import math
import re

import numpy as np
import pytest
from pytest import approx

import theory
from theory import Ensemble, generalization_error

WIDE = np.logspace(-3, 0, 10)


def optimal(e):
    weights = theory.optimal_weights(theory.error_matrix(e))
    return weights, generalization_error(e, weights)


def test_figure_1(lab):
    lab.open("large-ensemble?alpha=1.5&sigma2=0.3&lambda=0.02&T=0.05&K=7")
    for name, size in (("ensemble", 7), ("members", 1)):
        c, drawn = lab.curve(name)
        exact = generalization_error(Ensemble(1.5, 0.3, 0.02, 0.05, c[:, None], size=size))
        assert drawn == approx(exact, rel=1e-5)
    assert lab.curve("best-possible")[1] == approx(0.3 * theory.response(1.5, 0.3))
    assert lab.page.get_by_text("↑").count() > 0  # the members leave the frame


def test_figure_2(lab):
    lab.open("learning-noise")
    c, drawn = lab.curve("ensemble")
    assert drawn == approx(generalization_error(Ensemble(1, 0.2, 0.05, 0.1, c[:, None], size=10)))
    assert len(lab.traces("family")) == 11
    for crossing in (0.01445, 0.40697, 0.31309, 0.11372):
        assert np.abs(lab.curve("crossings")[0] - crossing).min() < 1e-5


def test_figure_3_and_its_presets(lab):
    in_use = lab.open("weights").page.locator('[data-preset][aria-pressed="true"]')
    for preset, T, c in (("3a", 0, 0.2), ("3c", 0, 0), ("3d", 0.1, 0), ("3b", 0.1, 0.2)):
        lab.reach(f"Fig. {preset}").click()
        lab.settle()
        noise, drawn = lab.curve("optimal")
        assert drawn == approx(optimal(Ensemble(1, noise, WIDE, T, c, size=10))[1], rel=1e-5)
        assert in_use.locator("small").inner_text() == f"Fig. {preset}"
    assert lab.curve("weights")[1] == approx(optimal(Ensemble(1, 0.1, WIDE, 0.1, 0.2, size=10))[0])
    lab.type("c", "0.25")
    assert not in_use.count()
    assert lab.press("Reset").query["c"] == "0.2"


def test_figure_4(lab):
    lab.open("two-groups?sigma2=0.1")
    assert lab.curve("weights")[1][:5].sum() == approx(0.143398, abs=1e-6)
    assert "0.398" in lab.sentence


def test_the_builder_adds_changes_and_removes_students(lab):
    lab.open("builder?lambda=0.01,0.1,1&T=0.1&c=0.3,0.2,0")
    lab.press("Add student").type("lambda", "0,5", student=3).press("Remove student 2")
    lab.drag("T", 30, student=2).settle()
    assert (lab.query["lambda"], lab.query["c"]) == ("0.01,1,0.5", "0.3,0,0")
    T = [float(text) for text in lab.query["T"].split(",")]
    assert T[:2] == [0.1, 0.1] and T[2] > 0.1
    assert [lab.box("lambda", k).input_value() for k in range(3)] == ["0.01", "1", "0.5"]
    expected = optimal(Ensemble(1, 0.2, [0.01, 1, 0.5], T, [0.3, 0, 0], size=3))[0]
    assert lab.curve("weights")[1] == approx(expected, abs=1e-6)

    lab.open("builder?lambda=0.01,0.05,0.1").press("Give each its best hold-out")
    assert lab.curve("shares")[1] == approx(1 - 0.358257569)
    lab.type("c", "7", student=1)
    assert lab.control("c").nth(1).get_by_role("alert").is_visible()


def test_the_landscape_and_a_click_on_it(lab):
    lab.open("landscape?K=5")
    drawn = lab.traces("landscape")[0]
    lam, c = np.array(drawn["x"]), np.array(drawn["y"])
    exact = generalization_error(Ensemble(1, 0.2, lam[1:, None], 0, c[:, None, None], size=5))
    assert np.array(drawn["z"])[:, 1:] == approx(exact, rel=1e-5)
    assert all(colour.startswith("#") for _, colour in drawn["colorscale"])
    lab.click_plot(0.3, 0.6)
    assert (float(lab.query["lambda"]), float(lab.query["c"])) == approx((0.3, 0.6), abs=0.005)


def test_learning_curves_with_another_kind_of_ensemble(lab):
    lab.open("learning-curves").page.get_by_text("More settings", exact=True).click()
    lab.control("sampling").locator("select").select_option("bootstrap")
    alpha, drawn = lab.settle().curve("ensemble")
    exact = generalization_error(Ensemble(alpha, 0.2, 0.01, 0, 0, size=10, sampling="bootstrap"))
    assert drawn == approx(exact, rel=1e-5)
    assert lab.control("c").locator(".name").inner_text() == "Cut in draws c"
    assert "beyond the paper" in lab.page.locator(".badges").inner_text()
    lab.wait_for_text("agrees with simulation but is not proved")
    lab.wait_for_text("training error does not cover bagging")
    lab.page.get_by_text("Share and save", exact=True).click()
    lab.press("Interactive page…")
    assert (
        lab.page.locator('dialog[open] option[value="c"]').first.text_content() == "Cut in draws c"
    )


def test_the_simulator_view(lab):
    lab.open("simulator?trials=20")
    for words in ("really trained students", "the recipe stops at"):
        lab.wait_for_text(words)
    lab.press("Choosing weights").wait_for_text("exceeds the estimate by")
    assert lab.press("Noisy training").curve("gibbs-ensemble")[1] == approx(
        generalization_error(Ensemble(1, 0.2, 0.05, 0.05, 0.2, size=10))
    )


def test_the_opening_picture_lights_a_fits_dots(lab):
    lab.open("")
    fits = np.array([trace["y"] for trace in lab.traces("fits")])
    assert lab.curve("ensemble")[1] == approx(fits.mean(axis=0), abs=1e-6)
    student, at = np.unravel_index(np.where(fits < 2, fits, 0).argmax(), fits.shape)
    lab.click_plot(at / 160, fits[student, at])
    lab.wait_for_text("15 drawn once")
    assert lab.traces("data")[0]["marker"]["symbol"].count("circle") == 15
    assert lab.curve("spotlight")[1] == approx(fits[student])
    lab.page.mouse.move(0, 0)
    lab.page.locator(".sample-key").wait_for(state="detached")
    assert lab.traces("data")[0]["marker"]["symbol"] == "circle"


def test_clicks_move_the_cursor_and_go_to_the_optimum(lab):
    lab.open("large-ensemble").click_plot(0.6, 0.9)
    assert float(lab.box("c").input_value()) == approx(0.6, abs=0.003)
    lab.click_plot(0.27, 0.36)
    assert float(lab.query["c"]) == approx(0.268693177121688, abs=1e-14)
    assert "the least that any learner can reach" in lab.sentence


def test_a_zoom_survives_updates_and_the_switches_work(lab):
    def axes():
        return lab.page.evaluate(
            "(({xaxis, yaxis}) => [xaxis.range, yaxis.range, yaxis.type])"
            "(document.querySelector('.js-plotly-plot')._fullLayout)"
        )

    lab.open("large-ensemble")
    start = axes()
    assert lab.type("sigma2", "2") and axes() == start
    lab.page.mouse.move(500, 350)
    lab.page.mouse.down()
    lab.page.mouse.move(700, 500, steps=5)
    lab.page.mouse.up()
    zoomed = lab.settle() and axes()
    assert lab.type("sigma2", "1") and axes() == zoomed != start
    assert lab.press("Reset zoom") and axes() == start
    assert lab.press("Fit axes") and axes()[1][1] > 1.5
    assert lab.press("Log y") and axes()[2] == "log"


def test_markers_stream_in_and_never_outlive_their_settings(lab):
    lab.open("large-ensemble?trials=30")
    lab.wait_for_text("; 30 trials")
    c, drawn = lab.curve("simulation-ensemble")
    students = Ensemble(1, 0.2, 0.05, 0, c[:, None].round(6), size=math.inf)
    assert drawn == approx(theory.simulate(students, 50, 30).error, rel=1e-6)
    assert lab.type("c", "0.5").traces("simulation-ensemble")  # the cursor changes no marker

    lab.page.evaluate(
        """() => {
          const plot = document.querySelector('.js-plotly-plot');
          const first = (meta) => plot.data.find((trace) => trace.meta === meta)?.y[0];
          window.seen = [];
          const note = () => seen.push([first('ensemble'), first('simulation-ensemble')]);
          plot.on('plotly_afterplot', note);
        }"""
    )
    lab.type("sigma2", "2").wait_for_text("; 30 trials")
    together = [marker for curve, marker in lab.page.evaluate("seen") if curve > 2 and marker]
    assert together and min(together) > 2

    lab.press("New data")
    assert lab.query["seed"] == "1"
    assert not lab.press("Simulate", "switch").traces("simulation-ensemble")


@pytest.mark.parametrize("pixels", [120, -70])
def test_curves_follow_a_drag_over_a_slow_link(lab, pixels):
    lab.open("large-ensemble").add_latency(100)
    lab.count_redraws()
    lab.drag("lambda", pixels, seconds=2).settle()
    assert lab.page.evaluate("redraws") >= 3  # `make bench` holds the rate
    lam = float(lab.box("lambda").input_value())
    assert (
        lam
        == float(lab.query["lambda"])
        == float(lab.thumb("lambda").get_attribute("aria-valuetext"))
    )
    c, drawn = lab.curve("ensemble")
    assert lam != 0.05
    assert np.nan_to_num(drawn, nan=math.inf) == approx(  # a divergence is drawn as a gap
        generalization_error(Ensemble(1, 0.2, lam, 0, c[:, None], size=math.inf))
    )


@pytest.mark.parametrize(
    "query", ["learning-noise?alpha=3", "large-ensemble?logy=on&sigma2=2", "learning-curves?K=2"]
)
def test_fitted_axes_keep_fitting(lab, query):
    lab.open(f"{query}&fit=on&trials=10").wait_for_text("; 10 trials")
    x, y = lab.type("lambda", "1").curve("ensemble")
    axes = lab.page.evaluate("document.querySelector('.js-plotly-plot').layout")
    x_range, y_range = (
        10.0 ** np.array(axis["range"]) if axis["type"] == "log" else axis["range"]
        for axis in (axes["xaxis"], axes["yaxis"])
    )
    shown = y[x <= x_range[1]]
    assert 1e-7 * ("logy" in query) <= y_range[0] <= shown.min() and shown.max() <= y_range[1] < 15


def test_a_curve_below_the_frame_is_marked(lab):
    least = lab.open("learning-noise?alpha=100&logy=on").curve("ensemble")[1].min()
    lab.wait_for_text(f"↓{least:#.3g}")


def arrows(lab, panel):
    labels = lab.page.locator(f'[data-panel="{panel}"] .annotation')
    return labels.filter(has_text=re.compile("[↑↓→]")).all_text_contents()


def test_markers_and_langevin_curves_that_leave_the_frame_are_marked(lab):
    lab.open("simulator?T=2&sigma2=3&trials=10").press("Noisy training")
    lab.settle().page.locator("[data-panel=jitter] .annotation", has_text="↑").first.wait_for()
    highest = max(max(one["y"]) for one in lab.traces("fits"))
    assert f"↑{highest:#.3g}" in arrows(lab, "jitter")
    lab.press("Choosing weights").wait_for_text("exceeds the estimate by")
    markers = next(one for one in lab.settle().traces("simulation") if one["panel"] == "outcome")
    assert f"↑{max(markers['y']):#.3g}" in arrows(lab, "outcome")
    assert lab.page.locator(".main .fit-hint").is_visible()
    assert not arrows(lab.press("Fit axes"), "outcome")


def test_a_click_on_a_wide_landscape_and_its_hover_text(lab):
    lab.open("landscape?sigma2=20").click_plot(18, 0.5)
    assert float(lab.query["lambda"]) == approx(18, abs=0.1)
    lab.click_plot(25, 0.3).page.mouse.move(700, 400)
    hover = lab.page.locator(".hovertext").text_content()
    assert all(name in hover for name in ("Ridge penalty λ: ", "held out, c: ", "Error ε: "))


def test_saved_images_have_a_colour_scale_and_no_invitation(lab):
    lab.open("start").open_figure_dialog().get_by_label("as a caption").check()
    assert not re.search("tour|Drag|Press", lab.download("Save SVG").decode())
    lab.open("builder").open_figure_dialog('[data-panel="matrix"]')
    image = lab.download("Save SVG").decode()
    assert 'class="cbfill' in image and "Shared error" in image


def test_the_least_and_most_penalty_stop_at_each_other(lab):
    lab.open("weights?lambda_max=0.123&simulate=off").drag("lambda_min", 400, seconds=0.15).settle()
    assert (lab.query["lambda_min"], lab.box("lambda_min").input_value()) == ("0.123", "0.123")
    lab.type("lambda_min", "0.01").thumb("lambda_max").press("Home")
    assert lab.settle().query["lambda_max"] == "0.01" and not lab.alerts
    lab.thumb("lambda_max").press("ArrowRight")
    assert lab.settle().query["lambda_max"] == "0.011"


@pytest.mark.parametrize("width", [1366, 390])
def test_the_note_on_markers_shows_once_and_moves_no_control(visit, site, width):
    lab = visit(site.url, viewport={"width": width, "height": 768})
    controls = lab.thumb("K"), lab.page.locator(".main summary")
    lab.open("width?N=10&K=3&simulate=off")
    before = [one.bounding_box() for one in controls]
    lab.open("width?N=10&K=3&trials=60").wait_for_text("by more than chance")
    assert lab.page.get_by_text("by more than chance").filter(visible=True).count() == 1
    assert [one.bounding_box() for one in controls] == before
