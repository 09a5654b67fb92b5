"""Each plot in words."""

import math

import numpy as np

from components.calculations.tables import Curves
from components.text import Rounded, counted, percent, precise
from components.views.shared import plots, subsets
from components.views.vote.calculation import CASES, WRONG_EACH
from components.views.vote.settings import Settings

CALIBRATED_WITHIN = 0.02
NOTICEABLE = 0.001  # a smaller change of the floor counts as none


def readout(rate: float) -> Rounded:
    """With the digits of the sentence."""
    return precise(rate, "< 0.001%" if 0 < rate < 1e-5 else percent(rate))


def rates_at_cursor(s: Settings, found: Curves) -> dict[str, float]:
    """By series. A level has only its two ends."""
    drawn = {name: xy for (panel, name), xy in found.items() if panel == "mistakes"}
    return {name: plots.value_at(xy, s.size if xy[0].size > 2 else 1) for name, xy in drawn.items()}


def sees_all_data(s: Settings) -> bool:
    return s.test_fraction == 0 and not subsets.is_bagging(s)


def _always_agree(s: Settings) -> bool:
    all_inputs = s.feature_fraction == 1 and s.width == math.inf
    return sees_all_data(s) and all_inputs and s.temperature == 0


def _diverge(s: Settings, at: dict[str, float]) -> bool:
    return s.weight_decay == 0 and at["members"] == 0.5


def sentence(s: Settings, at: dict[str, float]) -> str:
    one, vote, floor = (percent(at[name]) for name in ("members", "vote", "floor"))
    if _diverge(s, at):
        return (
            "Without a ridge penalty these students diverge, so one of them, or a finite majority, "
            f"only guesses. Infinitely many have a floor of {floor} mistakes. Raise λ."
        )
    if _always_agree(s):
        return (
            "These students learn the same from the same data, so any majority is as wrong as one "
            f"of them: the floor is {floor} mistakes. Raise c to make them differ."
        )
    many = "infinitely many" if s.size == math.inf else f"{s.size:,}"
    now = f"A majority of {many} is wrong {vote} of the time, one student {one}."
    if s.size == 1:
        now = f"One student is wrong {one} of the time."
    why = "Students of one kind and one data set share mistakes"
    return f"{now} {why}, so the floor is {floor}{_beside_all_data(s, at)}."


def _beside_all_data(s: Settings, at: dict[str, float]) -> str:
    if sees_all_data(s):
        return ""
    change = at["floor"] - at["floor-all-data"]
    if abs(change) < NOTICEABLE:
        return ", about as with no data hidden"
    way = "up" if change > 0 else "down"
    return f", {way} from {percent(at['floor-all-data'])} with no data hidden"


def of_jury(found: Curves) -> str:
    wrong = found["jury", "majority-wrong"][0].size
    verdict = f"only {wrong}." if wrong < WRONG_EACH else f"also {wrong}."
    return f"Each juror gets {WRONG_EACH} of {CASES} cases wrong, and the majority {verdict}"


def share_read(s: Settings, found: Curves) -> float:
    """The share of yes votes that is nearest to the cursor, of those that can occur."""
    shares = found["calibration", "calibration"][0]
    return float(shares[np.abs(shares - s.yes).argmin()])


def of_calibration(s: Settings, found: Curves, at: dict[str, float]) -> str:
    if _diverge(s, at):
        return "These students only guess, so no finite number of their votes tells anything."
    share = share_read(s, found)
    chance = plots.value_at(found["calibration", "calibration"], share)
    if s.size == 1:
        when = f"When the one student says {'yes' if share else 'no'}"
    elif _always_agree(s):
        when = f"They always agree. When all say {'yes' if share else 'no'}"
    elif s.size == math.inf:
        when = f"When {percent(share)} of the students say yes"
    else:
        count = round(share * s.size)
        says = "says" if count == 1 else "say"
        when = f"When {count:,} of {counted(s.size, 'student')} ({percent(share)}) {says} yes"
    surplus = abs(share - 0.5) - abs(chance - 0.5)
    verdict = "overconfident" if surplus > 0 else "too cautious"
    if abs(surplus) < CALIBRATED_WITHIN:
        verdict = "about calibrated"
    return f"{when}, it is yes {percent(round(chance, 5))} of the time: that vote is {verdict}."


def of_hiding(s: Settings, found: Curves) -> str:
    c, floor = found["hiding", "floor"]
    best, name = floor.argmin(), subsets.name_of_c(s)
    if floor[0] - floor[best] < NOTICEABLE:
        return f"Here no {name} noticeably lowers the floor from {percent(floor[0])}."
    return (
        f"The floor falls from {percent(floor[0])} at c = 0 to {percent(floor[best])} with "
        f"{subsets.described(s, c[best])}, the lowest drawn."
    )
