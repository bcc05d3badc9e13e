"""Lays out the candidates of many sources as flat lists, for features to be computed in bulk."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from engine.core.units import lookup_key
from engine.hybrid.hashing import lengths_of
from engine.hybrid.proposer import MAX_LENGTH, Proposal

Columns = Iterator[tuple[str, np.ndarray]]


def column(values: Iterable[float]) -> np.ndarray:
    return np.fromiter(values, np.float32)


class Listing:
    """The proposals' candidates in one flat list, with what several groups of features need."""

    def __init__(self, proposals: Sequence[Proposal]) -> None:
        self.proposals = proposals
        self.sizes = lengths_of([p.targets for p in proposals])
        self.owners = [p for p in proposals for _ in p.targets]
        self.targets = [target[: 2 * MAX_LENGTH] for p in proposals for target in p.targets]
        self.forms = [lookup_key(target) for target in self.targets]
        self.keys = self.repeated([p.key[: 2 * MAX_LENGTH] for p in proposals])
        self.identical = np.array([t == p.source for p in proposals for t in p.targets])

    def repeated(self, per_source: Sequence[Any]) -> list[Any]:
        return np.repeat(np.fromiter(per_source, object), self.sizes).tolist()

    def spread(self, per_source: Iterable[float]) -> np.ndarray:
        return np.repeat(column(per_source), self.sizes)

    def at_source(self, values: np.ndarray) -> np.ndarray:
        """For each candidate, the value of the candidate that leaves the source as it is."""
        return np.repeat(values[self.identical], self.sizes)
