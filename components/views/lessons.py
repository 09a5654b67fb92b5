"""The way into the guided tours."""

from components.model import blocks
from components.model.results import Result
from components.model.settings import BaseSettings
from components.model.view import Section, Slot, View
from components.teaching.tours import address, tours


def compute(_: BaseSettings) -> Result:
    result = Result(
        sentence=(
            "Each step opens a view with live sliders. Move with the arrow keys, or a clicker’s "
            "Page Up and Page Down."
        )
    )
    for key, tour in tours().items():
        rows: list[list[str | blocks.Link]] = [
            [blocks.Link(f"{n}. {stop.title}", address(key, n)), f"{stop.minutes:g}", stop.asks]
            for n, stop in enumerate(tour.stops, 1)
        ]
        minutes = sum(stop.minutes for stop in tour.stops)
        result.blocks[key] = [
            blocks.Link(f"Start the {tour.title.lower()}", address(key, 1)),
            blocks.Table(f"About {minutes:g} minutes", ["Step", "Minutes", "Prediction"], rows),
        ]
    return result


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
