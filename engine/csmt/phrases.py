"""The phrase table: runs of source characters with what they became, and how reliably."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple, Self

from engine.alignment import Chunks
from engine.folder import to_json
from engine.training import Tick

LONGEST = 7
OPTIONS = 20
# Taken off every count, so that a phrase seen once does not look certain.
DISCOUNT = 0.5

Aligned = tuple[str, Chunks]
_Row = tuple[Sequence[str], float, float]


class Option(NamedTuple):
    """One translation of a phrase.

    Its features are the log probabilities of target given source and of the reverse, first for
    the whole phrase and then character by character; a count of one; and the target's length.
    `joins` are the offsets of the spaces that it does not keep as they are.
    """

    target: str
    chunks: Chunks
    features: tuple[float, ...]
    joins: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class PhraseTable:
    """`phrases` maps a source to rows of chunks, then both directions' probabilities."""

    phrases: dict[str, list[_Row]]
    characters: dict[str, dict[str, tuple[float, float]]]

    def options(self, source: str) -> list[Option]:
        """A single character that training never saw is copied."""
        if len(source) == 1 and source not in self.phrases:
            return [Option(source, (source,), (0.0, 0.0, 0.0, 0.0, 1.0, 1.0))]
        options = []
        for chunks, direct, inverse in self.phrases.get(source, ()):
            target = "".join(chunks)
            lexical = [self.characters[a][b] for a, b in zip(source, chunks, strict=True)]
            features = (direct, inverse, *map(sum, zip(*lexical, strict=True)), 1.0, len(target))
            joins = tuple(i for i, chunk in enumerate(chunks) if source[i] == " " != chunk)
            options.append(Option(target, tuple(chunks), features, joins))
        return options

    def to_bytes(self) -> bytes:
        return to_json([self.phrases, self.characters])

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        return cls(*json.loads(content))


def extract(texts: Mapping[Aligned, int], tick: Tick = lambda done: None) -> PhraseTable:
    """Count every run of up to `LONGEST` source characters in texts that occur so many times."""
    # A run is a prefix of the longest one at its place, and those repeat, so count them first.
    runs: list[Counter[Aligned]] = [Counter() for _ in range(LONGEST + 1)]
    for index, ((source, chunks), times) in enumerate(texts.items()):
        tick(index / len(texts))
        for start in range(len(source)):
            run = source[start : start + LONGEST]
            runs[len(run)][run, chunks[start : start + LONGEST]] += times
    for length in range(LONGEST, 1, -1):
        for (source, chunks), times in runs[length].items():
            runs[length - 1][source[:-1], chunks[:-1]] += times

    sources: Counter[str] = Counter()
    targets: Counter[str] = Counter()
    pairs: Counter[tuple[str, str]] = Counter()
    alignment: dict[tuple[str, str], Chunks] = {}
    for counts in runs:
        for (source, chunks), times in counts.most_common():
            target = "".join(chunks)
            sources[source] += times
            targets[target] += times
            pairs[source, target] += times
            alignment.setdefault((source, target), chunks)

    phrases: defaultdict[str, list[_Row]] = defaultdict(list)
    for (source, target), times in pairs.most_common():
        # A phrase across two words that occurs once is chance, and there are very many.
        chance = times == 1 and " " in source[1:-1] and " " in target[1:-1]
        if not chance and len(phrases[source]) < OPTIONS:
            shares = _log_shares(times, sources[source], targets[target])
            phrases[source].append((alignment[source, target], *shares))

    chunk_totals: Counter[str] = Counter()
    for (_, (chunk,)), times in runs[1].items():
        chunk_totals[chunk] += times
    characters: defaultdict[str, dict[str, tuple[float, float]]] = defaultdict(dict)
    for (character, (chunk,)), times in runs[1].items():
        characters[character][chunk] = _log_shares(times, sources[character], chunk_totals[chunk])
    return PhraseTable(dict(phrases), dict(characters))


def _log_shares(times: int, of_source: int, of_target: int) -> tuple[float, float]:
    trusted = times - DISCOUNT
    return round(log(trusted / of_source), 3), round(log(trusted / of_target), 3)
