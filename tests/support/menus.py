"""The header's menus, as a user opens them."""


def entry(lab, name):
    return lab.page.locator(f'nav a:is([href$="/{name}"], [href*="/{name}?"])')


def reveal(lab, name):
    """The link to a view, after the one click that shows it at this screen size."""
    chapter = entry(lab, name).locator("xpath=ancestor::*[contains(@class, 'chapter')]/button")
    chapter.or_(lab.page.get_by_role("button", name="Menu")).locator("visible=true").click()
    return entry(lab, name)


def choose(lab, name):
    reveal(lab, name).click()
    return lab.settle()
