"""Agreement between two annotators, by source token, as observed and as Scott's π.

A token's label is its unit: where the token stands in it, and its normalization. All tokens that
stay as they are share one label, so that π discounts agreeing to change nothing. Scott's π suits
annotators who are interchangeable, as they are where any two people may get a passage.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from engine.core.segmentation import regions
from engine.core.units import Unit

KEPT = None
# NLTK takes at most 10,000 labels. Rarer ones than these share as many again, which leaves the
# observed agreement exact and raises the expected one by less than 1 / OWN_LABELS.
OWN_LABELS = 4900

Labels = Counter[tuple[Hashable, Hashable]]


class Measure(TypedDict):
    size: int
    observed: float | None
    pi: float | None
    """None where only one label occurs, so that there is no chance to correct for."""


class Agreement(TypedDict):
    tokens: Measure
    changed: Measure
    """The tokens that at least one of the two changed."""
    boundaries: Measure
    """The gaps between neighbouring tokens: within a unit, or between two."""
    values: Measure
    """The tokens of units that both cut alike."""


@dataclass
class Tally:
    tokens: Labels = field(default_factory=Counter)
    boundaries: Labels = field(default_factory=Counter)
    values: Labels = field(default_factory=Counter)

    def add(self, tokens: Sequence[str], left: Sequence[Unit], right: Sequence[Unit]) -> None:
        for region in regions(left, right):
            labels = list(
                zip(_labels(tokens, region.left), _labels(tokens, region.right), strict=True)
            )
            self.tokens.update(labels)
            if region.same_cut:
                self.values.update(labels)
        left_cuts, right_cuts = ({unit.start for unit in side} for side in (left, right))
        self.boundaries.update((at in left_cuts, at in right_cuts) for at in range(1, len(tokens)))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.tokens + other.tokens,
            self.boundaries + other.boundaries,
            self.values + other.values,
        )

    def agreement(self) -> Agreement:
        changed = Counter({pair: n for pair, n in self.tokens.items() if pair != (KEPT, KEPT)})
        return {
            "tokens": _measure(self.tokens),
            "changed": _measure(changed),
            "boundaries": _measure(self.boundaries),
            "values": _measure(self.values),
        }


def _labels(tokens: Sequence[str], units: Sequence[Unit]) -> list[Hashable]:
    return [
        KEPT
        if unit.end - unit.start == 1 and unit.target == tokens[at]
        else (at - unit.start, unit.end - unit.start, unit.target)
        for unit in units
        for at in range(unit.start, unit.end)
    ]


def _measure(pairs: Labels) -> Measure:
    if not (items := pairs.total()):
        return {"size": 0, "observed": None, "pi": None}
    same = sum(count for (left, right), count in pairs.items() if left == right)
    return {"size": items, "observed": same / items, "pi": _scotts_pi(pairs)}


def _scotts_pi(pairs: Labels) -> float | None:
    from nltk.metrics.agreement import AnnotationTask

    labels = Counter(label for pair in pairs.elements() for label in pair)
    if len(labels) == 1:
        return None
    codes = {
        label: rank if rank < OWN_LABELS else OWN_LABELS + rank % OWN_LABELS
        for rank, (label, _) in enumerate(labels.most_common())
    }
    rows = []
    for item, (left, right) in enumerate(pairs.elements()):
        clash = left != right and codes[left] == codes[right]
        rows += [("a", item, codes[left]), ("b", item, -1 if clash else codes[right])]
    return AnnotationTask(rows).pi()
