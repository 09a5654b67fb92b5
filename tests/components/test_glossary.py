from collections import Counter

from components.glossary import TERMS
from components.ui import terms


def test_the_browser_has_the_current_glossary():
    assert terms.SCRIPT.read_text("utf-8") == terms.script(), "Run python -m components.ui.terms"


def test_a_spelling_is_plain_and_leads_to_one_term():
    """The browser joins the spellings into a pattern, unescaped."""
    spellings = Counter(word for term in TERMS for word in term.spellings)
    assert max(spellings.values()) == 1
    assert all(set(word) <= set("abcdefghijklmnopqrstuvwxyz -") for word in spellings)
