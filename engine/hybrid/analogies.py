"""Finds the gold's spellings that begin and that end most like a word.

The character models generalize, and so give up a stem's odd change that the gold showed once. If
`afrikanca` became *afričana*, this carries the change over to `afrikancu`.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from engine.alignment import Chunks
from engine.hybrid.edits import Spelling


class Analogy(NamedTuple):
    """What became of the word's first and of its last characters in other words: a chunk each."""

    head: Chunks = ()
    tail: Chunks = ()

    def forms(self, word: str) -> set[str]:
        """The word rewritten at both ends; where they overlap, once with each end prevailing."""
        head, tail, start = self.head, self.tail, len(word) - len(self.tail)
        if len(head) <= start:
            joined = [(*head, word[len(head) : start], *tail)]
        else:
            joined = [(*head[:cut], *tail[cut - start :]) for cut in (start, len(head))]
        return {" ".join("".join(chunks).split()) for chunks in joined} - {""}


class _Beginnings:
    def __init__(self, spellings: Iterable[Spelling]) -> None:
        self.spellings = sorted((source, tuple(chunks)) for source, chunks in spellings)

    def longest(self, word: str) -> Chunks:
        at = bisect_left(self.spellings, (word,))
        beside = self.spellings[max(at - 1, 0) : at + 1]
        shared = (chunks[: Prefix.similarity(source, word)] for source, chunks in beside)
        return max(shared, key=len, default=())


class Analogies:
    def __init__(self, spellings: Sequence[Spelling]) -> None:
        self.heads = _Beginnings(spellings)
        self.tails = _Beginnings((source[::-1], chunks[::-1]) for source, chunks in spellings)

    def of(self, word: str) -> Analogy:
        return Analogy(self.heads.longest(word), self.tails.longest(word[::-1])[::-1])
