"""A claim of a paper, what we compute for it, and the verdict that follows."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass

HOLDS, IN_PART, NOT_REPRODUCED = "holds", "holds in part", "not reproduced"


@dataclass(frozen=True)
class Claim:
    key: str
    place: str  # in the paper
    says: str  # in our words
    link: str
    found: str  # a template over `numbers`
    numbers: Mapping[str, float]
    cases: Collection[object]  # true or false, for each setting or seed that the claim was tried on

    @property
    def pending(self) -> bool:
        """Its numbers are NaN until the runs that it needs are done."""
        return any(map(math.isnan, self.numbers.values()))

    @property
    def verdict(self) -> str:
        return HOLDS if all(self.cases) else IN_PART if any(self.cases) else NOT_REPRODUCED

    @property
    def share_that_holds(self) -> float:
        return sum(map(bool, self.cases)) / len(self.cases)

    @property
    def finding(self) -> str:
        return self.found.format(**self.numbers)
