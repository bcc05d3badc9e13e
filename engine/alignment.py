"""Aligns spellings monotonically: each source character emits a chunk of target characters."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from engine.training import Tick

MAX_CHUNK = 5
MAX_LENGTH = 80
ROUNDS = 2

Chunks = tuple[str, ...]
"""One chunk per source character; joined, they spell the target."""

_Costs = dict[str, dict[str, float]]


def align(pairs: Sequence[tuple[str, str]], tick: Tick = lambda done: None) -> list[Chunks | None]:
    """Align (source, target) pairs by hard EM; None for a pair too long or too unequal."""
    alignments = [_by_edit_distance(source, target) for source, target in pairs]
    for finished in range(ROUNDS):
        costs = _costs(pairs, alignments)
        for index, (source, target) in enumerate(pairs):
            if source != target and source and max(len(source), len(target)) <= MAX_LENGTH:
                tick((finished + index / len(pairs)) / ROUNDS)
                alignments[index] = _cheapest(source, target, costs)
    return alignments


def _by_edit_distance(source: str, target: str) -> Chunks | None:
    if not source or max(len(source), len(target)) > MAX_LENGTH:
        return None
    chunks = [""] * len(source)
    for tag, start, end, target_start, target_end in Levenshtein.opcodes(source, target).as_list():
        if tag == "insert":
            chunks[max(start - 1, 0)] += target[target_start:target_end]
        elif tag != "delete":
            for offset in range(end - start):
                chunks[start + offset] += target[target_start + offset]
    return tuple(chunks) if max(map(len, chunks)) <= MAX_CHUNK else None


def _costs(pairs: Sequence[tuple[str, str]], alignments: Sequence[Chunks | None]) -> _Costs:
    counts: Counter[tuple[str, str]] = Counter()
    for (source, _), chunks in zip(pairs, alignments, strict=True):
        if chunks:
            counts.update(zip(source, chunks, strict=True))
    costs: _Costs = defaultdict(dict)
    for (character, chunk), count in counts.items():
        # Every path consumes the same characters, so the costs need no normalizing. The discount
        # keeps a chunk that was seen once from vouching for itself.
        costs[character][chunk] = -math.log(count - 0.9)
    return costs


def _cheapest(source: str, target: str, costs: _Costs) -> Chunks | None:
    paths: dict[int, tuple[float, Chunks]] = {0: (0.0, ())}
    for character in source:
        known = costs[character]
        extended: dict[int, tuple[float, Chunks]] = {}
        for start, (cost, chunks) in paths.items():
            for end in range(start, min(start + MAX_CHUNK, len(target)) + 1):
                chunk = target[start:end]
                if chunk in known:
                    total = cost + known[chunk]
                    if end not in extended or total < extended[end][0] - 1e-9:
                        extended[end] = (total, (*chunks, chunk))
        paths = extended
    return paths[len(target)][1] if len(target) in paths else None
