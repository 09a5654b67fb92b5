"""The narrated front door, at both sizes."""

import pytest

from components.views.catalog import STORY
from components.views.start.story import STEPS

SIZES = {
    "laptop": {},
    "phone": {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True},
}


def heading(lab):
    return lab.page.locator(".story h2").text_content()


def in_sight(lab, selector):
    box = lab.page.locator(selector).first.bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= lab.page.viewport_size["height"]


@pytest.mark.parametrize("size", SIZES)
def test_the_story_keeps_plot_and_words_in_sight_and_hands_over_to_figure_1(visit, site, size):
    lab = visit(site.url, **SIZES[size]).open("")
    counts = []
    for number, step in enumerate(STEPS, 1):
        assert (heading(lab), lab.query["story"]) == (step.title, str(number))
        picture = ".chapter-map a" if step is STEPS[-1] else ".main .plot"
        assert all(in_sight(lab, part) for part in (picture, ".story > p", ".story .moves"))
        assert lab.page.get_by_role("button", name="Skip to the sliders").is_visible()
        if number > 1:
            shown = lab.page.locator(".rail [data-param]:visible").count()
            assert shown == sum(control.in_rail for control in step.controls)
        drawn = [trace["meta"] for trace in lab.traces() if trace["panel"] == "fit"]
        counts.append((drawn.count("fits"), drawn.count("ensemble")))
        lab.page.locator(".story :is(.next, .hand-over):visible").click()
        lab.settle()
    assert counts[:4] == [(20, 1), (1, 0), (3, 0), (3, 1)]
    assert "/bias-variance" in lab.page.url and lab.traces("variance")
    lab.page.locator("a[rel=next]").click()
    assert lab.settle().traces("cloud-students") and "/large-ensemble" in lab.page.url


def test_quick_presses_each_count_and_the_keyboard_keeps_its_place(lab):
    lab.open("start").add_latency(300)
    lab.page.locator(".story .next").focus()
    for key in ("Enter", "Enter", "ArrowRight", "ArrowRight", "ArrowLeft"):
        lab.page.keyboard.press(key)
    assert heading(lab.settle()) == STEPS[3].title
    lab.page.reload()
    assert heading(lab.settle()) == STEPS[3].title

    lab.page.get_by_role("button", name="Skip to the sliders").press("Enter")
    assert "story" not in lab.settle().query and lab.thumb("sigma2").is_visible()
    lab.page.keyboard.press("Enter")
    assert heading(lab.settle()) == STEPS[0].title


def test_a_link_with_settings_opens_on_the_sliders(lab):
    lab.open("start?c=0.3")
    assert "story" not in lab.query and in_sight(lab, '[data-param="seed"]')


def test_a_bare_link_keeps_its_sliders(lab):
    assert "The 7 students" in lab.open("start").type("K", "7").sentence


def test_a_step_starts_with_the_first_tool_and_only_the_waves_dots_can_be_edited(lab):
    lab.open("start").press("Add").click_plot(0.5, 2).press("Show me why ›")
    assert "edits" not in lab.query
    assert lab.page.get_by_role("button", name="Move", exact=True, pressed=True).is_visible()
    assert "add1" in lab.press("Undo").query["edits"]
    lab.open("start?story=9")
    assert not lab.page.locator(".point-tools").is_visible()


def test_the_map_of_the_chapters_is_fetched_at_the_end_and_leads_to_them(lab):
    def pictures():
        return {request.url for request in lab.requests if "/previews/" in request.url}

    lab.open("start")
    assert not pictures()
    cards = lab.open(f"start?story={len(STEPS)}").page.locator(".chapter-map a")
    assert cards.locator("b").all_inner_texts() == [chapter.title for chapter in STORY[1:]]
    assert len(pictures()) == cards.count()
    cards.filter(has_text="Trees").click()
    assert lab.settle().page.locator('[data-view="forests"]').count()
