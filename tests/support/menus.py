"""The ways to a view, as a user takes them."""

from components.views.catalog import VIEWS, chapter_of


def entry(lab, name):
    to_it = f'a:is([href$="/{name}"], [href*="/{name}?"])'
    return lab.page.locator(f"nav {to_it}").filter(visible=True).first


def reveal(lab, name):
    """The link to a view, after the one click that shows it at this screen size."""
    menu = lab.page.locator(".contents summary")
    if menu.is_visible():
        menu.click()
    elif not entry(lab, name).count():
        lab.page.locator(".chapters").get_by_text(chapter_of(VIEWS[name]).title).click()
    return entry(lab, name)


def choose(lab, name):
    reveal(lab, name).click()
    return lab.settle()
