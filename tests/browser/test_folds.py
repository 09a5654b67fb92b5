"""Sections that are folded or show one at a time, and links that lead into them."""

import pytest

from tests.browser.test_access import serious
from tests.browser.test_layout import PHONE, in_sight


def test_one_topic_shows_and_the_others_jobs_and_plots_wait(lab):
    def steps(job):
        return sum(f'"job":"{job}"' in (request.post_data or "") for request in lab.requests)

    lab.open("simulator?N=10&trials=4").page.locator(".topics").scroll_into_view_if_needed()
    lab.wait_for_text("On this data set the recipe stops")
    assert lab.page.locator(".topic:visible").count() == 1
    assert not any(map(steps, ("convergence", "langevin", "jitter")))

    lab.reach("Number of inputs").press("Enter")
    lab.page.locator('[data-slot="convergence"]').get_by_text("; 4 trials").wait_for()
    plot = lab.settle().page.locator('[data-panel="convergence"] .plot')
    assert steps("convergence") and plot.evaluate("plot => plot.layout.width === plot.clientWidth")
    assert plot.locator(".point").count() == 6
    assert lab.page.locator(".topic:visible").count() == 1 and not serious(lab)


def test_a_chosen_panel_opens_its_topic(lab):
    lab.open("simulator?N=10&trials=4&panel=settling")
    assert lab.page.locator('.topics [aria-expanded="true"]').inner_text() == "Noisy training"
    assert lab.page.locator('[data-panel="jitter"]').is_visible()


def test_a_folds_job_waits_until_it_is_opened(lab):
    def steps():
        return sum('"job":"bound"' in (request.post_data or "") for request in lab.requests)

    heading = lab.open("networks?epochs=5&K=2").page.get_by_text("Going deeper")
    heading.scroll_into_view_if_needed()
    assert lab.settle() and not steps()
    heading.click()
    lab.page.locator('[data-panel="entropy-decay"] .point').first.wait_for()
    assert steps()


@pytest.mark.parametrize("size", [{}, PHONE], ids=["laptop", "phone"])
def test_a_claim_leads_to_its_table_and_back_returns_to_its_row(visit, site, size):
    lab = visit(site.url, **size)
    lab.page.goto(site.url + "claims")
    link = lab.page.get_by_role("row", name="Table 1: In training").get_by_role("link")
    link.click()
    caption = lab.page.locator('[data-slot="tables"] caption').first
    caption.wait_for()
    assert lab.settle() and 0 <= caption.bounding_box()["y"] < 400

    lab.page.go_back()
    link.wait_for()
    lab.settle()
    assert link.evaluate("link => link === document.activeElement")
    assert in_sight(link)
