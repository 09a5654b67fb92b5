"""The journeys of a lecturer, a student and a researcher."""

import csv
import io
import zipfile

import pytest
from pytest import approx

SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll('main *')]
  .filter((e) => e.checkVisibility())
  .filter((e) => [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim()))
  .map((e) => parseFloat(getComputedStyle(e).fontSize)))"""


def test_a_student_takes_the_short_tour_and_plays(lab):
    lab.open("lessons").press("Start the lesson “Five-minute tour”", "link")
    lab.page.keyboard.press("ArrowRight")
    lab.wait_for_text("step 2 of")
    lab.settle().press("Reveal")
    sentence = lab.sentence
    assert lab.drag("c", -40).settle().sentence != sentence
    lab.page.keyboard.press("ArrowLeft")  # the slider has the focus
    assert lab.settle().query["step"] == "2"
    lab.page.keyboard.press("PageUp")
    lab.wait_for_text("step 1 of")


def test_a_shortcut_leads_from_the_lessons_to_marking(lab):
    lab.open("lessons").press("Mark answer sheets ↓")
    assert 0 < lab.page.get_by_text("Drop answer sheets here").bounding_box()["y"] < 768


@pytest.mark.parametrize("view", ["weights", "networks"])
def test_the_projector_has_large_text_and_thick_lines(lab, view):
    lab.open(f"{view}?mode=present")
    assert lab.page.evaluate(SMALLEST_TEXT) >= 20
    assert min(trace["line"]["width"] for trace in lab.traces() if "line" in trace) >= 4
    boxes = [lab.page.locator(part).bounding_box() for part in (".main", ".side")]
    on_screen = [box["width"] * box["height"] for box in boxes if box["y"] + box["height"] <= 768]
    assert sum(on_screen) > 0.55 * 1366 * 768
    lab.page.keyboard.press("Escape")
    assert "mode" not in lab.settle().query


def test_embedding_picks_controls_and_keeps_results(lab, tmp_path):
    slides = tmp_path / "slides.html"
    address = f"{lab.url}weights?mode=embed&controls=sigma2,alpha"
    slides.write_text(f'<iframe src="{address}" width=1000 height=680></iframe>')
    lab.page.goto(slides.as_uri())
    frame = lab.page.frame_locator("iframe")
    frame.locator('main[aria-busy="false"]').wait_for()
    assert frame.get_by_role("slider").count() == 2
    assert not frame.locator("nav:visible").count()
    assert frame.locator('[data-panel="weights"] .plot').is_visible()
    frame.get_by_role("slider").first.press("End")
    frame.get_by_text("At σ² = 1,").wait_for()


def test_sharing(visit, site):
    lab = visit(site.url, permissions=["clipboard-read", "clipboard-write"])
    address = lab.open("large-ensemble?c=0.4").page.url
    lab.press("Projector").share().press("Copy link")
    assert lab.page.evaluate("navigator.clipboard.readText()") == address
    lab.until("document.querySelector('.share img').naturalWidth > 0")
    assert lab.page.get_by_alt_text("QR code").bounding_box()["width"] > 400


def test_a_pin_keeps_the_old_curves_and_is_in_the_link(lab):
    before = lab.open("large-ensemble").curve("ensemble")[1]
    lab.press("Pin").type("lambda", "0.3").page.reload()
    assert lab.settle().curve("pinned-ensemble")[1] == approx(before)
    assert lab.curve("ensemble")[1] != approx(before)
    lab.wait_for_text("Pinned: λ = 0.05")
    assert not lab.press("Pin").traces("pinned-ensemble")

    before = lab.open("networks?epochs=40").curve("ensemble")[1]
    lab.press("Pin").type("c", "0.5").wait_for_text("Pinned: c = 0")
    lab.until("document.querySelector('[data-panel=errors] .plot').data.at(-1).x.at(-1) === 40")
    assert lab.curve("pinned-ensemble")[1] == approx(before)


def test_a_researcher_checks_a_claim_and_takes_the_figure(lab):
    lab.open("claims").page.get_by_role("row", name="Fig. 3b:").get_by_role("link").click()
    assert "worse than the best single student" in lab.settle().sentence
    lab.open_figure_dialog().get_by_label("as a caption").check()
    svg = lab.download("Save SVG").decode()
    assert all(label in svg for label in ("Label noise σ²", "Optimal", "Students K = 10"))
    assert "var(--" not in svg
    assert lab.download("Save PNG").startswith(b"\x89PNG")
    lab.press("Close")

    lab.page.get_by_text("Share and save", exact=True).click()
    with zipfile.ZipFile(io.BytesIO(lab.download("Everything", "link"))) as bundle:
        rows = list(csv.DictReader(io.StringIO(bundle.read("weights.csv").decode())))
    exported = [float(row["y"]) for row in rows if row["series"] == "weights"]
    assert exported == approx(lab.curve("weights")[1], abs=1e-7)


@pytest.mark.parametrize(
    ("view", "key", "text"), [("landscape", "K", "3"), ("networks?epochs=30", "epoch", "3")]
)
def test_a_pinned_map_leaves_an_outline(lab, view, key, text):
    lab.open(view).press("Pin").type(key, text)
    lab.page.locator(".main .contourlines path").first.wait_for(state="attached")
    assert "Pinned" in lab.page.locator(".main .key").inner_text()
