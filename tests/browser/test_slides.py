"""Slides and formatted words, live and in a saved file."""

import pytest

from components.lessons.file import checked, packed
from components.offline.files import lesson_file
from tests.browser.test_access import PHONE, serious

WIDE = "$$" + " + ".join(f"a_{{{k}}}" for k in range(14)) + "$$"
HOSTILE = r"""<script>document.title = "ran"</script>
<img src="/loaded" onerror="document.title = 'ran'">
<link rel="stylesheet" href="/loaded"><iframe src="/loaded"></iframe> &lt;img src=/loaded&gt;
$\text{</mtext><img src=/loaded>} \hspace{-9em} \mathrm{<img src=/loaded>}$
[away](https://example.org "\" onfocus=\"document.title = 'ran'") and [a view](vote?K=3)"""
FULL = "\n".join(f"- Point {k}" for k in range(11))
STEPS = [
    {"title": "A slide", "markdown": True, "says": f"{HOSTILE}\n\n{WIDE}"},
    {"title": "A view", "link": "vote", "markdown": True, "says": WIDE, "controls": []},
    {"title": "Full", "markdown": True, "says": FULL, "asks": "And $x$?", "answer": "**Last**"},
]
LESSON = checked({"title": "Mine", "step": STEPS})


def address(step, more=""):
    return f"?lesson=link&step={step}{more}#{packed(LESSON)}"


def title(lab):
    return lab.settle().page.locator("h1").inner_text()


def assert_inert(lab):
    words = lab.page.locator(".lesson .words")
    assert "<script>" in words.inner_text() and "</mtext><img" in words.text_content()
    assert not words.locator("script, img, link, iframe, [onfocus], [style]").count()
    words.get_by_role("link", name="away").focus()
    assert "ran" not in lab.page.title()
    asked = [request.url for request in lab.requests if not request.url.startswith("data:")]
    assert all(url.startswith(lab.url) and "loaded" not in url for url in asked)


def test_a_slide_runs_nothing_and_moves_like_any_step(lab):
    page = lab.open(address(1)).page
    assert_inert(lab)
    assert not serious(lab)
    place = page.locator('[rel="next"]').bounding_box()
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="a view").click()
    opened.value.wait_for_url(f"{lab.url}vote?*K=3*")
    assert opened.value.evaluate("opener") is None
    opened.value.close()
    page.keyboard.press("PageDown")
    lab.wait_for_text("step 2 of")
    assert page.locator('[rel="next"]').bounding_box() == place
    page.go_back()
    lab.wait_for_text("step 1 of")
    page.reload()
    assert title(lab) == "A slide"
    lab.press("Projector").press("Share")
    assert page.locator(".share .address").inner_text() == lab.url + address(1)
    page.locator(".share .code > *").wait_for()
    lab.press("Close").press("Leave", "link")
    lab.until("location.pathname.endsWith('/lessons')")


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720)])
def test_a_full_slide_fits_the_projector_and_its_buttons_stay_put(visit, site, size):
    lab = visit(site.url, viewport={"width": size[0], "height": size[1]})
    page = lab.open(address(2, "&mode=present")).page
    place = page.locator('[rel="prev"]').bounding_box()
    page.keyboard.press("PageDown")
    lab.wait_for_text("step 3 of")
    lab.until("document.fonts.status === 'loaded'")
    assert lab.settle().page.locator('[rel="prev"]').bounding_box() == pytest.approx(place, abs=1)
    question = page.locator(".question").bounding_box()
    answer = lab.press("Reveal").page.locator(".answer").bounding_box()
    assert page.locator(".question").bounding_box() == question
    assert answer["y"] + answer["height"] <= page.locator(".place").bounding_box()["y"]
    assert page.locator(".words").first.evaluate("words => words.scrollTop") == 0


def test_a_wide_formula_scrolls_in_its_own_box(visit, site):
    lab = visit(site.url, **PHONE)
    for step in (1, 2):
        page = lab.open(address(step)).page
        assert page.locator(".displayed").evaluate("box => box.scrollWidth > box.clientWidth")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


@pytest.mark.usefixtures("client")  # Dash's layouts need an application
def test_a_saved_file_has_its_slides(visit, tmp_path):
    (tmp_path / "file.html").write_bytes(lesson_file("link", LESSON).html)
    lab = visit(f"{tmp_path.as_uri()}/", offline=True).open("file.html")
    assert title(lab) == "A slide"
    assert_inert(lab)
    assert "a view" in lab.page.locator(".formatted").first.inner_text()
    assert lab.page.locator(".formatted a").all_inner_texts() == ["away"]
    for _ in range(3):
        lab.page.keyboard.press("PageDown")
    lab.page.locator(".answer strong").wait_for()
    assert title(lab) == "Full"
