import numpy as np
from pytest import approx

import theory


def large_map(lab):
    return np.array(next(trace["z"] for trace in lab.traces() if "z" in trace))


def test_the_map_is_the_engines_average(lab):
    drawn = lab.open("networks?seed=3").traces("ensemble-map")[0]
    points = np.stack(np.meshgrid(drawn["x"], drawn["y"]), axis=-1).reshape(-1, 2)
    members = theory.replicate(17, seed=3).predict(points).reshape(17, 64, 64)
    assert large_map(lab) == approx(members.mean(axis=0), abs=1e-4)

    thumbnails = lab.page.locator(".thumbnails button")
    assert thumbnails.count() == 17
    thumbnails.nth(4).hover()
    assert large_map(lab) == approx(members[4], abs=0.003)
    title = lab.page.locator(".main .title").inner_text()
    assert title.startswith(
        f"Network 5: {len(lab.traces('wrong')[0]['x'])} of its 200 points wrong"
    )
    lab.page.mouse.move(0, 0)
    thumbnails.nth(9).focus()
    assert large_map(lab) == approx(members[9], abs=0.003)

    assert large_map(lab.type("average", "3")) == approx(members[:3].mean(axis=0), abs=1e-4)
    assert large_map(lab.press("Show disagreement")) == approx(members[:3].std(axis=0), abs=1e-4)


def test_play_pause_step_and_an_exact_replay(lab):
    finished = large_map(lab.open("networks?epochs=30&K=5"))
    lab.page.get_by_role("button", name="Play", exact=True).click()
    lab.until("/epoch=[3-9]/.test(location.search)")
    epoch = int(lab.press("Pause").query["epoch"])
    assert f"After {epoch} epochs" in lab.sentence
    assert lab.curve("ensemble")[0][-1] == epoch
    assert int(lab.press("Step").query["epoch"]) > epoch
    assert int(lab.press("Step back").query["epoch"]) == epoch
    lab.page.get_by_role("button", name="Replay").click()
    lab.page.get_by_role("button", name="Play", exact=True).wait_for()
    assert (large_map(lab.settle()) == finished).all()


def test_data_and_random_starts_have_separate_seeds(lab):
    points, first = lab.open("networks?epochs=50").curve("label-1")[0], large_map(lab)
    lab.press("New random starts")
    assert (lab.curve("label-1")[0] == points).all() and (large_map(lab) != first).any()
    assert lab.press("New data").curve("label-1")[0][:5] != approx(points[:5])
    second = large_map(lab.press("New data"))
    assert (lab.query["seed"], lab.query["init_seed"]) == ("2", "1")
    lab.page.reload()
    assert (large_map(lab.settle()) == second).all()


def test_the_bound_is_trained_when_it_comes_into_view(lab):
    lab.open("networks?epochs=100").page.get_by_text("Going deeper").click()
    lab.page.locator('[data-panel="disagreement"]').scroll_into_view_if_needed()
    lab.wait_for_text("The measured slope is")


def test_xor(lab):
    lab.open("xor")
    assert "gets 3 of the 4" in lab.sentence and "The average gets 4" in lab.sentence
    assert lab.page.locator(".thumbnails button").count() == 4
    assert "that is the saddle" in lab.type("init_range", "0").sentence


def test_the_caption_follows_an_enlarged_member(lab):
    status = lab.open("networks?epochs=20&map=disagreement").page.locator(".status")
    assert "Green" in status.inner_text() and "Orange" not in status.inner_text()
    lab.page.locator(".thumbnails button").first.hover()
    assert "Orange" in status.inner_text() and "Green" not in status.inner_text()


def test_the_whole_table_is_in_sight_on_a_small_laptop(visit, site):
    lab = visit(site.url, viewport={"width": 1280, "height": 800}).open("networks?epochs=20")
    lab.page.get_by_text("A check: the published tables").click()
    table = lab.page.locator('[data-slot="tables"] .table')
    assert table.evaluate(
        "table => 0 < table.scrollWidth && table.scrollWidth <= table.clientWidth"
    )


def test_on_a_phone_the_last_plot_of_the_bound_starts_its_job(visit, site):
    lab = visit(site.url, viewport={"width": 390, "height": 500}).open("networks?epochs=50")
    lab.page.get_by_text("Going deeper").click()
    lab.page.locator('[data-panel="disagreement"]').evaluate("panel => panel.scrollIntoView()")
    lab.page.evaluate("scrollBy(0, 200)")
    lab.wait_for_text("The measured slope is")
