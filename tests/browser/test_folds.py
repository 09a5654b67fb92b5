"""A section that stands folded under its heading."""


def test_its_job_and_its_plot_wait_until_it_is_opened(lab):
    def steps():
        return sum('"job":"convergence"' in (request.post_data or "") for request in lab.requests)

    heading = lab.open("simulator?N=10&trials=4").page.get_by_text("How many inputs does")
    heading.scroll_into_view_if_needed()
    lab.page.locator('[data-slot="langevin"]').get_by_text("; 4 trials").wait_for()
    assert not steps()

    heading.click()
    lab.page.locator('[data-slot="convergence"]').get_by_text("; 4 trials").wait_for()
    plot = lab.settle().page.locator('[data-panel="convergence"] .plot')
    assert steps() and plot.evaluate("plot => plot.layout.width === plot.clientWidth")
    assert plot.locator(".point").count() == 6
