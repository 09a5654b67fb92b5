"""What a step hides for good, as in a student's copy, is not written into its file either.

The page hides the same by `assets/scripts/core/readouts.js` and `core/steps.js`, and
`tests/components/test_withholding.py` holds the two to one rule.
"""

import re
from dataclasses import replace

from components.charts.figures import Figure
from components.charts.scenes import Scene
from components.framework.blocks import Block, Button, Equation, Narration, Text, Thumbnails
from components.framework.view import STATUS
from components.lessons.shown_step import ShownStep

_GIVENS = ("truth", "data", "label-0", "label-1")  # the series that pose a question
_RESULT = re.compile(r"\d[.,]\d|\d ?%|\de[−-]?\d")  # but not the number in "Student 3"


def withheld(step: ShownStep | None, scene: Scene) -> Scene:
    if not (step and step.hides_for_good):
        return scene
    bare = _concealed if step.hides_plot else _bare
    figures = {panel: bare(one) for panel, one in scene.figures.items()}
    blocks = {
        slot: [] if step.hides_plot else [kept for one in blocks if (kept := _kept(one, slot))]
        for slot, blocks in scene.blocks.items()
    }
    return replace(scene, figures=figures, sentence="", badges=(), blocks=blocks)


def _kept(block: Block, slot: str) -> Block | None:
    match block:
        case Text(text=text) if slot == STATUS and not _RESULT.search(text):
            return block
        case Thumbnails(titles=titles):
            return replace(block, tags=[], titles=[title.partition(":")[0] for title in titles])
        case Button(solves=False) | Narration():
            return block
        case Equation(values=values) if not values:
            return block
    return None


def _bare(figure: Figure) -> Figure:
    if layout := figure.layout and figure.layout.copy():
        layout["annotations"] = [
            one
            for one in layout["annotations"]
            if one.get("name") == "cursor" or not _RESULT.search(one.get("text", ""))
        ]
        title = "" if _RESULT.search(layout["meta"].title) else layout["meta"].title
        layout["meta"] = replace(layout["meta"], title=title, reading="", targets=[])
    return replace(figure, layout=layout)


def _concealed(figure: Figure) -> Figure:
    if layout := figure.layout and figure.layout.copy():
        layout["annotations"] = []
        layout["meta"] = replace(
            layout["meta"], title="", reading="", awaits=[], targets=[], spotlight=None
        )
    return Figure([one for one in figure.data if one["meta"] in _GIVENS], [], layout)
