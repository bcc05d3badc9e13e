"""Numbers the characters that the character models read and the chunks that they may write."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Self

import numpy as np

from engine.alignment import Chunks
from engine.hybrid.hashing import hash_strings, lengths_of, powers

COPY = "\uffff"
"""Stands in a chunk for the source's own character; Unicode reserves it for internal use."""

OPTIONS = 48
"""How many chunks a search tries for one character."""

MAX_CLASSES = 256

Spelling = tuple[str, Chunks]
"""A source and the chunk that each of its characters became."""


def _abstract(character: str, chunk: str) -> str:
    return chunk.replace(character, COPY)


def _edit_counts(spellings: Iterable[Spelling]) -> Counter[tuple[str, str]]:
    return Counter(chain.from_iterable(zip(*spelling, strict=True) for spelling in spellings))


def _common_chunks(edits: Counter[tuple[str, str]]) -> list[str]:
    counts: Counter[str] = Counter()
    for edit, count in edits.items():
        counts[_abstract(*edit)] += count
    return list(dict.fromkeys([COPY, "", *(chunk for chunk, _ in counts.most_common())]))


class Alphabet:
    """The networks' inputs and output classes. Number 0 is any other character or chunk."""

    def __init__(self, characters: Sequence[str], chunks: Sequence[str]) -> None:
        self.characters = {character: number for number, character in enumerate(characters, 1)}
        self.chunks = {chunk: number for number, chunk in enumerate(chunks, 1)}

    @classmethod
    def of(cls, spellings: Sequence[Spelling], letters: Iterable[str]) -> Self:
        """`letters` are the standard's own, which a small gold may not have shown yet."""
        edits = _edit_counts(spellings)
        characters = sorted({character for character, _ in edits}.union(letters))
        return cls(characters, _common_chunks(edits)[: MAX_CLASSES - 1])

    @property
    def sizes(self) -> tuple[int, int]:
        return len(self.characters) + 1, len(self.chunks) + 1

    def number(self, source: str) -> list[int]:
        return [self.characters.get(character, 0) for character in source]

    def classify(self, character: str, chunk: str) -> int:
        return self.chunks.get(_abstract(character, chunk), 0)


class Edits:
    """For each character, the `OPTIONS` chunks to try: its own, then those common anywhere.

    Every array has the shape (characters, OPTIONS). For following a lexicon's prefixes, a chunk's
    head runs through its first space and its tail starts after the last.
    """

    def __init__(self, alphabet: Alphabet, spellings: Sequence[Spelling]) -> None:
        counts = _edit_counts(spellings)
        own = defaultdict(list)
        for (character, chunk), _ in counts.most_common():
            own[character].append(chunk)
        common = _common_chunks(counts)[:OPTIONS]
        rows = {COPY: [COPY]}
        for character in alphabet.characters:
            borrowed = (chunk.replace(COPY, character) for chunk in common)
            rows[character] = list(dict.fromkeys([character, *own[character], *borrowed]))[:OPTIONS]

        self.option = {(c, chunk): k for c, row in rows.items() for k, chunk in enumerate(row)}
        padded = [(c, k) for c, row in rows.items() for k in row + [""] * (OPTIONS - len(row))]
        shape = (len(rows), OPTIONS)
        self.chunks = np.array([chunk for _, chunk in padded], object).reshape(shape)
        self.classes = np.array([alphabet.classify(*edit) for edit in padded]).reshape(shape)
        self.exists = np.arange(OPTIONS) < lengths_of(list(rows.values()))[:, None]

        chunks = [chunk for _, chunk in padded]
        heads = ["".join(chunk.casefold().partition(" ")[:2]) for chunk in chunks]
        tails = [chunk.casefold().rpartition(" ")[2] for chunk in chunks]
        self.hash = hash_strings(chunks).reshape(shape)
        self.power = powers(lengths_of(chunks)).reshape(shape)
        self.head_hash = hash_strings(heads).reshape(shape)
        self.head_power = powers(lengths_of(heads)).reshape(shape)
        self.tail_hash = hash_strings(tails).reshape(shape)
        self.has_space = np.array([" " in chunk for chunk in chunks]).reshape(shape)
