"""Cuts training messages into folds, so that each can be judged by models that never saw it."""

from collections.abc import Sequence

from engine.core.units import Example

FOLDS = 5
BLOCK = 25


def fold_numbers(examples: Sequence[Example]) -> list[int]:
    """Each example's fold. Neighbours share words, so they stay together in blocks."""
    block = max(1, min(BLOCK, len(examples) // (FOLDS * 10)))
    return [index // block % FOLDS for index in range(len(examples))]
