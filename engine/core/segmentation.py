"""Compares two segmentations of one message by cutting at the boundaries they share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.core.units import Unit


@dataclass(frozen=True, slots=True)
class Region:
    """The tokens `start` to `end - 1`, with each side's units for them."""

    start: int
    end: int
    left: tuple[Unit, ...]
    right: tuple[Unit, ...]

    @property
    def size(self) -> int:
        """The region's weight in every score: its number of source tokens."""
        return self.end - self.start

    @property
    def same_cut(self) -> bool:
        return len(self.left) == len(self.right) == 1

    @property
    def same_text(self) -> bool:
        return normalized_text(self.left) == normalized_text(self.right)

    @property
    def agrees(self) -> bool:
        return self.left == self.right


def normalized_text(units: Sequence[Unit]) -> str:
    return " ".join(unit.target for unit in units if unit.target)


def regions(left: Sequence[Unit], right: Sequence[Unit]) -> Iterator[Region]:
    """Yield the smallest regions at whose ends both sides have a unit boundary."""
    if (left[-1].end if left else 0) != (right[-1].end if right else 0):
        raise ValueError("The two segmentations cover different numbers of tokens.")
    closing = {unit.end: index + 1 for index, unit in enumerate(right)}
    start = i = j = 0
    for index, unit in enumerate(left, 1):
        if unit.end in closing:
            yield Region(start, unit.end, tuple(left[i:index]), tuple(right[j : closing[unit.end]]))
            start, i, j = unit.end, index, closing[unit.end]
