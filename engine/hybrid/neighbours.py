"""Finds the words of a list that are spelled almost like a query, without comparing it to each."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from engine.hybrid.hashing import (
    hash_prefixes,
    hash_strings,
    lengths_of,
    powers,
    ranks_within,
    spans,
)
from engine.hybrid.spelling import skeletons

PER_KEY = 6
"""Of the words that share a key, only so many of the most frequent are considered."""
RANK_COST = 0.35
"""How many inserted or deleted characters a word may be further away if it is e times as common."""

_NUMBER = np.uint64((1 << 20) - 1)


def _keys(words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Hashes of each word's skeleton, whole and less any one letter, and whose each one is."""
    bare = skeletons(words)
    lengths, whole, through = lengths_of(bare), hash_strings(bare), hash_prefixes(bare)
    owner, position = np.repeat(np.arange(len(bare)), lengths), ranks_within(lengths)
    before = np.where(position > 0, np.roll(through, 1), 0)
    shortened = whole[owner] + (before - through) * powers(lengths[owner] - position - 1)
    return np.r_[whole, shortened] & ~_NUMBER, np.r_[np.arange(len(bare)), owner]


class Neighbours:
    """A symmetric-delete index: two words are neighbours if they have a key in common."""

    def __init__(self, words: Sequence[str]) -> None:
        """`words` come most frequent first."""
        self.words = np.array(words[: int(_NUMBER)], object)
        keys, owners = _keys(self.words.tolist())
        entries = np.sort(keys | owners.astype(np.uint64))
        self.entries = entries[np.r_[len(entries) > 0, entries[1:] != entries[:-1]][: len(entries)]]

    def nearest(self, queries: Sequence[str], limit: int) -> list[list[str]]:
        keys, owners = _keys(queries)
        low = self.entries.searchsorted(keys)
        sizes = np.minimum(self.entries.searchsorted(keys | _NUMBER, "right") - low, PER_KEY)
        found = self.entries[spans(low, sizes)] & _NUMBER
        pairs = np.sort(np.repeat(owners, sizes) << 20 | found.astype(np.int64))
        query, number = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], 1 << 20)
        words = self.words[number]
        asked = np.array(queries, object)[query].tolist()
        distance = process.cpdist(asked, words.tolist(), scorer=Indel.distance)
        order = np.argsort(query * 1e3 + distance + RANK_COST * np.log(number + 10))
        counts = np.bincount(query, minlength=len(queries))
        kept = words[order[ranks_within(counts) < limit]].tolist()
        ends = np.minimum(counts, limit).cumsum().tolist()
        return [kept[start:end] for start, end in zip([0, *ends], ends, strict=False)]
