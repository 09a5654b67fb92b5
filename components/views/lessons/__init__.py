"""The site's lessons, and the editor for one's own. The view's script fills both."""

from components.framework.results import Result
from components.framework.settings import BaseSettings
from components.framework.view import Section, Slot, View


def compute(_: BaseSettings) -> Result:
    return Result(
        sentence="Each step opens a view with live sliders. Move with the arrow keys, or a "
        "clicker’s Page Up and Page Down."
    )


VIEW = View(
    name="lessons",
    label="Lessons",
    question="How do I teach with this?",
    explanation="Lessons on ensembles to give as they are, and an editor for your own.",
    settings=BaseSettings,
    compute=compute,
    exports=False,
    sections=[
        Section(
            "Lessons on this site",
            [
                Slot("library", scripted=True),
                "To give a lesson, press Projector for large text. There, Share shows a QR code "
                "that puts the class on the same step.",
            ],
        ),
        Section("Your own lesson", [Slot("editor", scripted=True)]),
    ],
)
