import numpy as np
import pytest
from pytest import approx


def large_map(lab):
    return np.array(next(trace["z"] for trace in lab.traces() if "z" in trace))


def test_the_code_on_the_page_grows_the_forest_on_the_page(lab):
    lab.open("forests?dataset=moons").press("What does a real random forest do?").type("K", "12")
    names = {}
    exec(lab.page.locator("main pre").inner_text(), names)
    drawn = lab.traces("ensemble-map")[0]
    points = np.stack(np.meshgrid(drawn["x"], drawn["y"]), axis=-1).reshape(-1, 2)
    assert large_map(lab).ravel() == approx(names["model"].predict(points), abs=1e-6)

    thumbnails = lab.page.locator(".thumbnails button")
    assert thumbnails.count() == 12
    thumbnails.nth(4).hover()
    assert large_map(lab).ravel() == approx(names["model"][4].predict(points), abs=0.003)


@pytest.mark.parametrize("sampling", ["bootstrap", "random"])
@pytest.mark.parametrize("way", ["hover", "focus", "tap"])
def test_a_tree_shows_scikit_learns_sample_on_the_edited_points(visit, site, way, sampling):
    phone = {"has_touch": True, "viewport": {"width": 390, "height": 844}} if way == "tap" else {}
    lab = visit(site.url, **phone)
    lab.open(f"forests?K=4&points=40&c=0.2&sampling={sampling}&edits=remove3,flip5,add1_2_-2_0")
    names = {}
    exec(lab.page.locator("main pre").text_content(), names)
    counts = np.bincount(names["model"].estimators_samples_[2], minlength=40).clip(max=2)
    plot, key = lab.page.locator(".main .plot"), lab.page.locator(".sample-key")
    tree = lab.page.locator(".thumbnails button").nth(2)
    size = plot.bounding_box()["height"]
    getattr(tree, way)()
    lab.wait_for_text(f"{sum(counts == 0)} left out (out-of-bag)")
    assert f"{sum(counts == 1)} drawn once" in key.inner_text()
    for words in ("bootstrap", f"{sum(counts == 2)} drawn twice or more"):
        assert (words in key.inner_text()) == (sampling == "bootstrap")
    for label in (0, 1):
        (dots,), own = lab.traces(f"label-{label}"), names["y"] == label
        assert dots["x"] == approx(names["X"][own, 0], abs=1e-3)
        assert ["open" in one for one in dots["marker"]["symbol"]] == list(counts[own] == 0)
        ranks = [
            np.unique(one, return_inverse=True)[1] for one in (dots["marker"]["size"], counts[own])
        ]
        assert np.array_equal(*ranks)
    assert plot.bounding_box()["height"] == size
    {"hover": lab.page.locator("h1").hover, "focus": tree.blur, "tap": tree.tap}[way]()
    key.wait_for(state="detached")
    assert lab.traces("label-1")[0]["marker"]["symbol"] == "diamond"


def test_the_cursors_label_is_clear_of_the_top_tick(lab):
    lab.open("forests?K=1&c=0")
    for name in ("hold-out", "size"):
        panel = lab.page.locator(f'[data-panel="{name}"]')
        panel.scroll_into_view_if_needed()
        pill = panel.locator(".pill rect").first.bounding_box()
        tick = panel.locator(".ytick text").last.bounding_box()
        assert pill["x"] > tick["x"] + tick["width"]


@pytest.mark.parametrize("has_clipboard_api", [True, False], ids=["https", "http"])
def test_the_code_can_be_copied(visit, site, has_clipboard_api):
    lab = visit(site.url, permissions=["clipboard-read", "clipboard-write"]).open("forests")
    lab.page.evaluate("window.board = navigator.clipboard, board.writeText('')")
    if not has_clipboard_api:
        lab.page.evaluate("delete Navigator.prototype.clipboard")
    lab.type("K", "7").press("Copy code").wait_for_text("Copied.")
    copied = lab.page.evaluate("board.readText()")
    assert "n_estimators=7" in copied
    assert copied.strip() == lab.page.locator("main pre").inner_text().strip()


def test_a_drag_of_c_moves_the_map_and_keeps_the_valley(lab):
    lab.open("forests").wait_for_text("A valley: the forest’s error falls from")
    before, asked = large_map(lab), len(lab.requests)
    lab.drag("c", -60).settle()
    assert (large_map(lab) != before).any()
    assert not any('"hold-out"' in (one.post_data or "") for one in lab.requests[asked:])
    lab.press("What if they are cautious?").wait_for_text("Hardly a valley")
    lab.page.locator('[data-panel="ridge"]').scroll_into_view_if_needed()
    lab.wait_for_text("Markers: BaggingRegressor")


def test_the_header_fits_a_laptop(lab):
    lab.open("lessons")
    for width in (900, 1280, 1366, 1536):
        lab.page.set_viewport_size({"width": width, "height": 768})
        boxes = [link.bounding_box() for link in lab.page.locator(".chapters a").all()]
        assert len({box["y"] for box in boxes}) == 1
        assert boxes[-1]["x"] + boxes[-1]["width"] <= width


def test_a_button_turns_the_map_and_the_calibration_to_the_vote(lab):
    lab.open("forests?leaf=8")
    lab.wait_for_text("Averaging cuts mistakes")
    lab.press("Combine by vote").wait_for_text("30 trees, by vote")
    assert lab.query["combine"] == "vote" and "Voting cuts mistakes" in lab.sentence
    lab.page.locator('[data-panel="calibration"]').scroll_into_view_if_needed()
    lab.wait_for_text("Predicted chance of label 1")
    (dots,) = lab.traces("vote-calibration")
    assert sum(int(text.split()[0]) for text in dots["hovertext"]) == 1000
    panel = lab.page.locator('[data-panel="calibration"]')
    panel.locator('[data-action="table"]').dispatch_event("click")
    assert panel.locator(".numbers thead th").last.inner_text() == "Test points"
