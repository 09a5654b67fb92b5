"""Every term of the glossary on one page."""

from components.framework import blocks
from components.framework.results import Result
from components.framework.settings import BaseSettings
from components.framework.view import Section, Slot, View
from components.glossary import TOPICS


def compute(_: BaseSettings) -> Result:
    result = Result(
        sentence="Each thing has one name here. On any page, a word with a dotted line under it "
        "opens its definition: point at it, tap it, or reach it with the Tab key."
    )
    for topic, terms in TOPICS.items():
        rows = [[term.name, term.symbol, term.meaning, term.also] for term in terms]
        header = ["Term", "Symbol", "Meaning", "Also called"]
        result.blocks[topic] = [blocks.Table(topic, header, rows)]
    return result


VIEW = View(
    name="glossary",
    label="Glossary",
    question="What do the words mean?",
    explanation="The words of ensemble learning in plain terms, with their symbols and other "
    "names.",
    settings=BaseSettings,
    compute=compute,
    exports=False,
    sections=[Section(topic, [Slot(topic)]) for topic in TOPICS],
)
