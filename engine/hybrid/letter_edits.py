"""Prices any rewriting by how common its single-letter edits are in the gold."""

from collections.abc import Iterator, Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein

from engine.hybrid.hashing import Table, combine, lengths_of


def _edits(sources: Sequence[str], forms: Sequence[str]) -> tuple[np.ndarray, list[np.ndarray]]:
    """Each pair's number of edits, and per edit a key alone and with either neighbouring letter."""
    scripts = [Levenshtein.editops(*pair).as_list() for pair in zip(sources, forms, strict=True)]
    sizes = lengths_of(scripts)
    flat = [edit for script in scripts for edit in script]
    kinds = np.frombuffer("".join([edit[0][0] for edit in flat]).encode(), "S1")

    def letters(texts: Sequence[str], field: int) -> tuple[np.ndarray, np.ndarray]:
        joined = "\n".join(["", *texts, "", ""]).encode("utf-32-le", "surrogatepass")
        lengths = lengths_of(texts) + 1
        starts = np.repeat(lengths.cumsum() - lengths + 1, sizes)
        offsets = np.array([edit[field] for edit in flat], np.int64)
        return np.frombuffer(joined, np.uint32).astype(np.uint64), starts + offsets

    (old, i), (new, j) = letters(sources, 1), letters(forms, 2)
    inserted, deleted = kinds == b"i", kinds == b"d"
    alone = combine(0, np.where(inserted, 0, old[i]), np.where(deleted, 0, new[j]))
    return sizes, [alone, combine(1, alone, old[i - 1]), combine(2, alone, old[i + ~inserted])]


class LetterEdits:
    """The search scores only what it finds; this scores the other proposers' candidates too."""

    def __init__(self, sources: Sequence[str], forms: Sequence[str]) -> None:
        self.pairs = len(sources)
        self.counts = Table.counting(np.concatenate(_edits(sources, forms)[1]))

    def costs(
        self, sources: Sequence[str], forms: Sequence[str]
    ) -> Iterator[tuple[str, np.ndarray]]:
        """For each kind of key, the summed surprise of a pair's edits and how many are new."""
        sizes, keys = _edits(sources, forms)
        pair = np.repeat(np.arange(len(sizes)), sizes)
        for name, key in zip(("edits", "edits_after", "edits_before"), keys, strict=True):
            counts = self.counts[key]
            surprise = -np.log((counts + 0.1) / (self.pairs + 1))
            yield f"{name}_surprise", np.bincount(pair, surprise, len(sizes))
            yield f"{name}_new", np.bincount(pair, counts == 0, len(sizes))
