"""What older browsers lack, or forbid, imitated in Chromium."""

import re

import pytest

from components.server.static import STYLES, own_files

SAFARIS_LIMIT = """
  window.allowed = 100;
  for (const name of ['pushState', 'replaceState']) {
    const write = history[name].bind(history);
    history[name] = (...given) => {
      if (allowed-- <= 0) throw new DOMException('More than 100 in 30 seconds', 'SecurityError');
      setTimeout(() => allowed++, 30000);
      write(...given);
    };
  }
"""


@pytest.mark.parametrize("lack", ["delete Array.prototype.toSpliced", "CSS.supports = () => false"])
def test_an_old_browser_is_told_which_versions_work(lab, lack):
    assert not lab.open("glossary").alerts
    lab.page.add_init_script(lack)
    (told,) = lab.open("glossary").alerts
    assert "too old" in told and "Safari 16.5" in told


def test_no_nested_selector_starts_with_a_letter_which_safari_16_would_drop():
    sheet = re.sub(r"/\*.*?\*/", "", own_files()[STYLES].decode(), flags=re.DOTALL)
    open_rules, nested = [], []
    for text, mark in re.findall(r"([^{};]*)([{};])", sheet):
        if mark == "{":
            nested += [text.strip()] * any(rule[0] != "@" for rule in open_rules)
            open_rules.append(text.strip())
        elif mark == "}":
            open_rules.pop()
    assert nested and not [selector for selector in nested if selector[0].isalpha()]


def test_a_held_key_never_uses_up_the_history(lab):
    lab.page.add_init_script(SAFARIS_LIMIT)
    lab.open("large-ensemble?simulate=off&c=0").thumb("c").focus()
    for key in ["ArrowRight"] * 80 + ["ArrowLeft"] * 50:
        lab.page.keyboard.press(key)
    lab.until("location.search.includes('c=0.3&')")
    assert lab.page.evaluate("allowed") > 5


def test_a_link_works_even_if_the_history_refuses_it(lab):
    lab.page.add_init_script(SAFARIS_LIMIT)
    lab.open("large-ensemble?simulate=off").page.evaluate("allowed = 0")
    with lab.page.expect_navigation():
        lab.page.locator("a[rel=next]").click()
    assert "large-ensemble" not in lab.settle().page.url
