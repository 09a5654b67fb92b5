"""Terms light their curves and sliders, and the reverse; weight bars fill their axis."""

from pytest import approx

import theory

OPACITIES = """() => Object.fromEntries([...document.querySelectorAll('.main .scatterlayer .trace')]
  .map((group) => [group.__data__[0].trace.meta, Number(getComputedStyle(group).opacity)]))"""
TOP = "document.querySelector('[data-panel=weights] .plot')._fullLayout.yaxis.range[1]"


def lit_terms(lab):
    return lab.page.locator("math .lit").all_text_contents()


def test_a_term_lights_its_curve_and_the_reverse(lab):
    lab.open("large-ensemble?c=0.1")
    term = lab.page.locator(".side math").get_by_text("students")
    term.hover()
    shown = lab.page.evaluate(OPACITIES)
    assert shown["members"] == 1 and max(shown["ensemble"], shown["ambiguity"]) < 0.3
    ink = term.evaluate("term => getComputedStyle(term).color")
    assert ink != lab.page.locator("h1").evaluate("h1 => getComputedStyle(h1).color")

    lab.page.locator(".main .annotation").get_by_text("Disagreement").hover()
    assert "0.100" in lit_terms(lab) and "0.500" not in lit_terms(lab)
    lab.page.locator("h1").hover()
    assert not lit_terms(lab) and min(lab.page.evaluate(OPACITIES).values()) == 1

    lab.wait_for_text("; 100 trials")
    lab.page.locator('.main .trace[data-curve="members"] .point').nth(6).hover(force=True)
    lab.until("document.querySelector('math .lit')")
    assert "students" in lit_terms(lab) and "ensemble" not in lit_terms(lab)


def test_a_slider_keeps_its_terms_lit_through_a_drag(lab):
    lab.open("large-ensemble?simulate=off")
    seen = []
    lab.drag("lambda", 40, seconds=1, midway=lambda: seen.extend(lit_terms(lab))).settle()
    assert len(seen) >= 3 and set(seen) == {"λ"}
    lab.page.locator("math [data-slider=alpha]").first.focus()
    assert lab.page.locator(".control.lit").get_attribute("data-param") == "alpha"


def test_a_touched_term_stays_lit_while_the_plot_redraws(visit, site):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    lab = visit(site.url, **phone).open("large-ensemble?simulate=off")
    lab.page.locator(".side math").get_by_text("disagreement").tap()
    lab.page.emulate_media(color_scheme="dark")
    lab.until("document.querySelector('.js-plotly-plot').layout.paper_bgcolor !== '#ffffff'")
    shown = lab.page.evaluate(OPACITIES)
    assert shown["ambiguity"] == 1 and shown["members"] < 0.3
    fonts = dict(lab.page.evaluate("[...document.fonts].map((font) => [font.family, font.status])"))
    assert fonts == {"Lab Sans": "loaded", "Lab Maths": "loaded", "Lesson Maths": "unloaded"}


def test_the_table_has_the_digits_that_the_readouts_leave_out(lab):
    lab.open("large-ensemble?c=0.37&K=7").press("Table of numbers")
    error = theory.generalization_error(theory.Ensemble(1, 0.2, 0.05, 0, 0.37, size=7))
    assert f"{error:#.3g}" in lab.page.locator(".side mn").all_text_contents()
    table = lab.page.get_by_role("table", name="Readouts")
    assert float(table.locator("td").first.text_content()) == approx(error, rel=1e-11)


def test_weight_bars_fill_an_axis_that_holds_still_during_a_drag(lab):
    def filled():
        return lab.curve("weights")[1].max() / lab.page.evaluate(TOP)

    def midway():
        lab.settle()
        assert lab.page.evaluate(TOP) == top and filled() > 1
        assert "↑" in lab.page.locator("[data-panel=weights] .plot").text_content()

    lab.open("weights?simulate=off")
    top = lab.page.evaluate(TOP)
    assert 0.6 < filled() < 1
    lab.drag("sigma2", 200, midway=midway).settle()
    assert 0.6 < filled() < 1
