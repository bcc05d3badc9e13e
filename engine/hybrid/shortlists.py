"""The first pass: ranks a source's candidates without context and keeps the plausible ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from engine.hybrid.hashing import ranks_within
from engine.hybrid.proposer import Proposal
from engine.hybrid.ranker import Lesson, Recipe
from engine.hybrid.rows import Rows, best_first
from engine.memory import Memory

RECIPE = Recipe(layers=(64, 32), epochs=6, batch=128, peak_rate=6e-3)
MAX_CANDIDATES = 8
MIN_PROBABILITY = 0.001
MAX_WEIGHT = 4
"""A frequent source counts as at most so many tokens, or a few words would drown the rest."""


@dataclass(frozen=True, slots=True)
class Shortlist:
    """A source's best candidates, best first, with a row of features each."""

    source: str
    targets: tuple[str, ...]
    scores: np.ndarray
    features: np.ndarray
    copied: bool


Shortlists = Mapping[str, Shortlist]


def lesson(proposals: Sequence[Proposal], rows: Rows, gold: Memory) -> Lesson:
    right: list[float] = []
    asked = []
    for proposal in proposals:
        counts = {} if proposal.copied else dict(gold.get(proposal.source, {}))
        total = sum(counts.values())
        asked.append(min(total, MAX_WEIGHT))
        right += [counts.get(t, 0) * asked[-1] / max(total, 1) for t in proposal.targets]
    return Lesson(rows, np.array(right), np.array(asked))


def shorten(proposals: Sequence[Proposal], rows: Rows, scores: np.ndarray) -> dict[str, Shortlist]:
    order = best_first(scores, rows.sizes)
    probabilities = rows.probabilities(scores)[order]
    rank = ranks_within(rows.sizes)
    keep = (rank == 0) | (rank < MAX_CANDIDATES) & (probabilities >= MIN_PROBABILITY)
    kept = order[keep]
    logs = np.log(probabilities[keep])
    extra = np.array([logs, np.exp(logs), rank[keep] == 0], np.float16).T
    features, scores = np.hstack([rows.dense[kept], extra]), scores[kept]

    everything = [target for proposal in proposals for target in proposal.targets]
    targets = [everything[index] for index in kept.tolist()]
    bounds = [*np.flatnonzero(rank[keep] == 0).tolist(), len(kept)]
    return {
        p.source: Shortlist(p.source, tuple(targets[a:b]), scores[a:b], features[a:b], p.copied)
        for p, a, b in zip(proposals, bounds, bounds[1:], strict=False)
    }
