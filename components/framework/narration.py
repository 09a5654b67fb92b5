"""A block for one step of a story that a view tells beside its plot."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Narration:
    """The step's heading and the ways to move. Its words follow as ordinary blocks."""

    step: int  # from 1, or 0 while the sliders show instead
    titles: Sequence[str]  # of all steps
    controls: Sequence[str]  # the keys of those that the step is about
    side: bool  # whether it has a second plot
    onward: str  # the address that the last step hands over to
    type: Literal["narration"] = "narration"
