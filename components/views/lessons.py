"""The way into the guided tours."""

from components.model.results import Result
from components.model.settings import BaseSettings
from components.model.view import Section, Slot, View


def compute(_: BaseSettings) -> Result:
    return Result(
        sentence="Each step opens a view with live sliders. Move with the arrow keys, or a "
        "clicker’s Page Up and Page Down."
    )


VIEW = View(
    name="lessons",
    label="Lessons",
    question="Where do I begin?",
    settings=BaseSettings,
    compute=compute,
    exports=False,
    sections=[
        Section("A first visit", [Slot("quick")]),
        Section(
            "A lecture",
            [
                "Press Projector for large text, and Share for a QR code that puts the class on "
                "the same step. Where a step asks for a prediction, the plot stays hidden until "
                "the next key press.",
                Slot("tour"),
            ],
        ),
    ],
)
