"""Names on the curves, ticks and the cursor, measured as the browser draws them."""

import re
import struct
import zlib
from xml.etree import ElementTree

import pytest
from pytest import approx

from tests.support.overlaps import overlaps

NAMES = """() => Object.fromEntries([...document.querySelectorAll('.main .annotation[data-curve]')]
  .map((name) => [name.dataset.curve, name.getBoundingClientRect().toJSON()]))"""
LINKS = [
    "large-ensemble?c=0.6&lambda=0.3&trials=10",
    "large-ensemble?lambda=0&sigma2=1&logy=on&simulate=off",
    "learning-noise?T=0.4&simulate=off",
    "weights?T=0.3&fit=on&trials=10",
    "two-groups?simulate=off",
    "learning-curves?T=0.1&simulate=off",
    "width?simulate=off",
    "builder?simulate=off",
    "landscape?K=3",
    "networks?epochs=30",
    "start",
]


def names(lab):
    return lab.page.evaluate(NAMES)


@pytest.mark.parametrize(
    ("width", "height", "mode"), [(1366, 768, ""), (360, 740, ""), (1280, 720, "mode=present")]
)
def test_nothing_in_a_plot_runs_into_anything_else(visit, site, width, height, mode):
    lab = visit(site.url, viewport={"width": width, "height": height})
    for link in LINKS:
        lab.open(f"{link}{'&' if '?' in link else '?'}{mode}")
        assert not overlaps(lab.page), link
        # Each curve is named once: on the plot, or else in the key.
        drawn = lab.page.evaluate("document.querySelector('.main .plot').data")
        curves = {t["name"] for t in drawn if t.get("mode") == "lines" and t.get("showlegend", 1)}
        written = lab.page.evaluate("document.querySelector('.main .plot').layout.annotations")
        on_plot = curves & {one["text"].replace("<br>", " ") for one in written}
        assert curves - on_plot == curves & {*lab.page.locator(".main .key span").all_inner_texts()}
        assert len(curves - on_plot) <= (0 if width == 1366 else 2), link


def test_names_stay_clear_and_do_not_hop_in_a_drag(lab):
    lab.open("large-ensemble?simulate=off")
    before, frame = names(lab), lab.page.locator(".main .nsewdrag").bounding_box()
    assert before.keys() == {"ensemble", "members", "ambiguity", "best-possible"}
    hops = 0
    for _ in range(12):
        lab.thumb("lambda").press("ArrowRight")
        now = names(lab.settle())
        hops += sum(
            abs(now[k]["x"] - at["x"]) + abs(now[k]["y"] - at["y"]) > 25 for k, at in before.items()
        )
        assert not overlaps(lab.page)
        before = now
    assert hops <= 2 and lab.page.locator(".main .nsewdrag").bounding_box() == frame


def test_names_and_ticks_follow_a_zoom_that_outlasts_an_update(lab):
    lab.open("large-ensemble?simulate=off")
    frame, mouse = lab.page.locator(".main .nsewdrag").bounding_box(), lab.page.mouse
    mouse.move(frame["x"] + 0.22 * frame["width"], frame["y"] + 0.4 * frame["height"])
    mouse.down()
    mouse.move(frame["x"] + 0.42 * frame["width"], frame["y"] + 0.7 * frame["height"], steps=4)
    mouse.up()
    ticks = lab.settle().type("lambda", "0.06").page.locator(".main .xtick")
    assert ticks.all_text_contents() == ["25%", "30%", "35%", "40%"]
    assert names(lab).keys() == {"ensemble", "members", "best-possible"} and not overlaps(lab.page)
    assert "Disagreement" in lab.page.locator(".main .key").inner_text()
    assert lab.press("Reset zoom") and ticks.last.text_content() == "100%"


def test_the_pill_shows_the_cursor_and_moves_it(lab):
    pill = lab.open("large-ensemble?c=0.1&simulate=off").page.locator(".main .pill")
    assert pill.text_content().strip() == "‹ 10% ›"
    pill.locator("rect").hover(force=True)
    box, frame = pill.bounding_box(), lab.page.locator(".main .nsewdrag").bounding_box()
    lab.page.mouse.down()
    lab.page.mouse.move(box["x"] + box["width"] / 2 + 0.4 * frame["width"], box["y"], steps=5)
    lab.page.mouse.up()
    assert float(lab.settle().query["c"]) == approx(0.5, abs=0.01)


def test_plots_are_drawn_again_when_the_font_comes_late(lab):
    held, plot = [], lab.page.locator(".main .plot")
    lab.page.route("**/sans.woff2*", lambda route: held.append(route))
    lab.page.goto(lab.url + "large-ensemble?simulate=off", wait_until="commit")
    lab.page.locator(".main .annotation").first.wait_for()
    assert "Lab Sans" not in plot.evaluate("plot => plot.layout.font.family")
    for route in held:
        route.continue_()
    lab.until("document.querySelector('.main .plot').layout.font.family.includes('Lab Sans')")
    name = lab.page.locator('.main .annotation[data-curve="members"]')
    widths = [name.locator(part).bounding_box()["width"] for part in ("text", "rect")]
    assert widths[0] == approx(widths[1], abs=4) and not overlaps(lab.page)


def test_a_caption_names_c_as_its_slider_does_under_bagging(lab):
    dialog = lab.open("learning-curves?sampling=bootstrap").open_figure_dialog()
    dialog.get_by_label("as a caption").check()
    words = "".join(ElementTree.fromstring(lab.download("Save SVG")).itertext()).replace(" ", "")
    assert "Cutindrawsc=0.3" in words and "Held-outshare" not in words


@pytest.mark.parametrize(
    ("size", "pixels", "dpi"),
    [("One column", 2031, 600), ("Two columns", 4206, 600), ("Slide", 1920, 144)],
)
def test_a_saved_figure_has_its_names_its_words_and_its_resolution(visit, site, size, pixels, dpi):
    lab = visit(site.url, color_scheme="dark").open("weights?sigma2=0.3&lambda_min=0.002&trials=10")
    lab.wait_for_text("10 trials")
    dialog = lab.open_figure_dialog()
    dialog.get_by_label("Size").select_option(label=dialog.get_by_text(size).text_content())
    typed = {
        "Title": "<b>A</b> & <a href='x'>B</a>",
        "x axis": "σ² <br> %{x}",
        "y axis": "$y$ &lt; R&D;",
    }
    for field, text in typed.items():
        dialog.get_by_label(field).fill(text)
    dialog.get_by_label("as a caption").check()

    svg = lab.download("Save SVG").decode()
    texts = ElementTree.fromstring(svg).findall(".//{*}text")
    lines = (line for text in texts for line in text.findall("*[@class='line']") or [text])
    words = " ".join("".join(line.itertext()) for line in lines)
    for text in (*typed.values(), "λ = 0.002", "10 trials"):
        assert text in words
    assert "rgb(24, 61, 78)" in svg and not re.search(r"lambda|sigma2|‹|↑", words)
    png = lab.download("Save PNG")
    length, kind, across, down, unit, check = struct.unpack(">I4sIIBI", png[33:54])
    assert (length, kind, unit, check) == (9, b"pHYs", 1, zlib.crc32(png[37:50]))
    assert (across * 0.0254, down * 0.0254) == approx((dpi, dpi), abs=0.1)
    assert struct.unpack(">I", png[16:20])[0] == approx(pixels, abs=1)

    page = lab.page.context.new_page()
    page.set_content(f"<div id='saved' style='width: fit-content'>{svg}</div>")
    assert not overlaps(page, "#saved")
    named = " ".join(page.locator(".annotation").all_text_contents())
    assert "Optimal" in named and "Uniform" in named
