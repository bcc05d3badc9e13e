"""The second pass: turns the ranker's scores in context into each unit's candidates."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from engine.core.suggestions import Candidate
from engine.core.units import Example
from engine.hybrid.ranker import Lesson, Recipe
from engine.hybrid.rows import Rows, best_first
from engine.hybrid.shortlists import Shortlist

RECIPE = Recipe(
    layers=(128, 64), epochs=8, batch=256, peak_rate=8e-3, weight_decay=0.1, dropout=0.15
)

Candidates = tuple[Candidate, ...]


def lesson(
    examples: Sequence[Example], messages: Sequence[Sequence[Shortlist]], rows: Rows
) -> Lesson:
    asked = np.array([not shortlist.copied for message in messages for shortlist in message])
    return Lesson(rows, are_right(examples, messages) & np.repeat(asked, rows.sizes), asked)


def are_right(examples: Sequence[Example], messages: Sequence[Sequence[Shortlist]]) -> np.ndarray:
    """For each candidate, whether it is the gold's."""
    return np.array(
        [
            target == unit.target
            for example, message in zip(examples, messages, strict=True)
            for unit, shortlist in zip(example.units, message, strict=True)
            for target in shortlist.targets
        ]
    )


def decide(
    messages: Sequence[Sequence[Shortlist]], rows: Rows, scores: np.ndarray
) -> list[list[Candidates]]:
    lists = [shortlist for message in messages for shortlist in message]
    targets = np.array([target for shortlist in lists for target in shortlist.targets], object)
    probabilities = rows.probabilities(scores)
    probabilities[np.repeat(np.array([s.copied for s in lists], bool), rows.sizes)] = 1
    order = best_first(scores, rows.sizes)
    ranked = map(Candidate, targets[order].tolist(), probabilities[order].tolist())
    return [[tuple(islice(ranked, len(s.targets))) for s in message] for message in messages]
