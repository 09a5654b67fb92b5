import json
from collections import Counter

from components.glossary import TERMS
from components.ui.layout import footer


def test_the_browser_has_the_current_glossary():
    sent = json.loads(getattr(footer(), "data-terms"))
    assert [one["meaning"] for one in sent] == [term.meaning for term in TERMS]
    assert [one["words"] for one in sent[:2]] == [["teacher"], ["student"]]


def test_a_spelling_is_plain_and_leads_to_one_term():
    """The browser joins the spellings into a pattern, unescaped."""
    spellings = Counter(word for term in TERMS for word in term.spellings)
    assert max(spellings.values()) == 1
    assert all(set(word) <= set("abcdefghijklmnopqrstuvwxyz -") for word in spellings)
