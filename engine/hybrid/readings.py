"""Lays out every candidate of every unit in a batch of messages as flat arrays."""

from collections.abc import Sequence

import numpy as np

from engine.hybrid.context import Layout, ending_hashes, words_of
from engine.hybrid.hashing import lengths_of, ranks_within
from engine.hybrid.lexicon import folded_hashes
from engine.hybrid.shortlists import Shortlist
from engine.lm.arpa import escape


class Readings:
    """Every candidate of every unit, as indices into the distinct sources and their targets."""

    def __init__(self, messages: Sequence[Sequence[Shortlist]]) -> None:
        distinct = {s.source: s for message in messages for s in message}
        numbers = {source: number for number, source in enumerate(distinct)}
        self.lists = list(distinct.values())
        self.sources = list(distinct)
        self.targets = [target for s in self.lists for target in s.targets]
        self.layout = Layout(lengths_of(messages))

        list_sizes = lengths_of([s.targets for s in self.lists])
        # Per unit: its source, how many candidates it has, and the first-pass best of them.
        self.source = np.array([numbers[s.source] for message in messages for s in message])
        self.sizes = list_sizes[self.source]
        self.best = (list_sizes.cumsum() - list_sizes)[self.source]
        # Per candidate: its unit, its target and its first-pass score.
        self.unit = np.repeat(np.arange(len(self.source)), self.sizes)
        self.target = self.best[self.unit] + ranks_within(self.sizes)
        self.prior = np.concatenate([s.scores for s in self.lists])[self.target]

        # Per target: its text for KenLM, and its hashes.
        self.as_words = [" ".join(map(escape, words_of(target))) for target in self.targets]
        self.word_hashes = folded_hashes(self.targets)
        self.ending_hashes = ending_hashes(self.targets)
        self.source_hashes = folded_hashes(self.sources)

    def beside(self, per_unit: np.ndarray, offset: int) -> np.ndarray:
        return self.layout.shifted(per_unit, offset)[self.unit]
