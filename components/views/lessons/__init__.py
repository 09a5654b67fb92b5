"""The site's lessons, the editor for one's own, and marking. The view's script fills them."""

from components.framework.results import Result
from components.framework.settings import BaseSettings
from components.framework.view import Section, Slot, View


def compute(_: BaseSettings) -> Result:
    return Result(
        sentence="Start with the lecture “Ensemble methods”, and then set its homework. "
        "Each step of a lesson is a slide or a live view."
    )


VIEW = View(
    name="lessons",
    label="Lessons",
    question="How do I teach with this?",
    explanation="Give a lesson on ensembles as it is, write your own, or mark answer sheets.",
    settings=BaseSettings,
    compute=compute,
    exports=False,
    sections=[
        Section(
            "Lessons on this site",
            [
                Slot("library", scripted=True),
                "To give a lesson, press Projector for large text, and move with the arrow keys "
                "or a clicker. There, Share shows a QR code that puts the class on the same step.",
            ],
        ),
        Section("Your own lesson", [Slot("editor", scripted=True)]),
        Section(
            "Mark answer sheets",
            [
                "Hand out a lesson’s copy without the answers, and drop the sheets that come back "
                "here. The server reads them and keeps nothing.",
                Slot("marking", scripted=True),
            ],
        ),
    ],
)
