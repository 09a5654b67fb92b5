"""Terms and their definitions."""

from axe_playwright_python.sync_playwright import Axe

from components.glossary import TERMS

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
MEANING = {term.name.lower(): term.meaning for term in TERMS}
MODULE = """(await import(document.querySelector('[src$="/main.js"]').src))
  .$modules['assets/scripts/glossary.js']"""
MARKED = f"""async (texts) => {{
  const {{ withTerms }} = {MODULE};
  return texts.map((text) => withTerms(text).map((node) =>
    node.dataset ? `[${{node.textContent}}: ${{node.dataset.term}}]` : node.data).join(''));
}}"""
REWRITE = f"""async (text) => {{
  ({MODULE}).setTextWithTerms(document.querySelector('.sentence'), text);
  return document.activeElement.dataset.term ?? document.activeElement.className;
}}"""


def definition(lab):
    return lab.page.get_by_role("tooltip")


def test_what_is_marked(lab):
    expected = {
        "Students, and a student": "[Students: student], and a student",
        "weight decay or weights": "[weight decay: ridge penalty] or [weights: weight]",
        "two standard errors": "two [standard errors: standard error]",
        "Predicting “net weight” <b>terror</b>": "Predicting “net weight” <b>terror</b>",
    }
    assert lab.open("lessons").page.evaluate(MARKED, list(expected)) == list(expected.values())


def test_a_pointer_opens_a_definition_and_can_move_onto_it(lab):
    lab.open("large-ensemble").control("lambda").locator("[data-term]").hover()
    definition(lab).get_by_text(MEANING["ridge penalty"]).hover()
    lab.page.wait_for_timeout(600)
    assert "L2" in definition(lab).inner_text() and definition(lab).is_visible()
    found = Axe().run(lab.page).response["violations"]
    assert not [rule["id"] for rule in found if rule["impact"] in ("serious", "critical")]
    lab.page.locator("h1").hover()
    definition(lab).wait_for(state="hidden")
    assert lab.page.get_by_role("textbox", name="Ridge penalty λ", exact=True).count() == 1


def test_on_a_phone_it_stays_on_screen_and_leaves_the_control_alone(visit, site):
    lab = visit(site.url, **PHONE).open("large-ensemble?simulate=off")
    before = lab.query
    for term in lab.page.locator(":is(.sentence, .badges, .rail) [data-term]:visible").all():
        term.evaluate("term => term.closest('.rail') && term.scrollIntoView({block: 'end'})")
        term.tap()
        assert MEANING[term.get_attribute("data-term")] in definition(lab).inner_text()
        box = definition(lab).bounding_box()
        assert 0 <= box["x"] <= 360 - box["width"] and 0 <= box["y"] <= 740 - box["height"]
        assert lab.page.evaluate("document.activeElement.tagName") == "SPAN"
        lab.page.touchscreen.tap(2, 735)
        assert not definition(lab).is_visible()
    assert lab.settle().query == before


def test_escape_closes_the_definition_before_it_leaves_the_projector(lab):
    term = lab.open("large-ensemble?mode=present").page.locator(".sentence [data-term]").first
    term.press("Enter")
    assert definition(lab).is_visible()
    lab.page.keyboard.press("Escape")
    assert not definition(lab).is_visible() and lab.settle().query["mode"] == "present"
    lab.page.keyboard.press("Escape")
    assert "mode" not in lab.settle().query


def test_focus_and_the_definition_survive_a_new_sentence(lab):
    lab.open("lessons").page.evaluate(REWRITE, "The error is 1.")
    lab.page.locator(".sentence [data-term]").press("Enter")
    for text, focused in {
        "The error is 2.": "error",
        "Each student has error 3.": "error",
        "It is 4.": "sentence",
    }.items():
        assert lab.page.evaluate(REWRITE, text) == focused and lab.sentence == text
        assert MEANING["error"] in definition(lab).inner_text()
