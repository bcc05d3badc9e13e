"""Bootstrap intervals and approximate randomization, both over whole messages."""

from typing import TypedDict

import numpy as np

from engine.evaluation.counts import Counts
from engine.evaluation.scores import scores

ROUNDS = 1000
SEED = 1
LEVEL = 95


class Estimate(TypedDict):
    """A score with the ends of its 95 % interval."""

    value: float
    low: float
    high: float


def estimates(counts: Counts, rounds: int = ROUNDS) -> dict[str, Estimate]:
    """Every score with its percentile bootstrap interval."""
    random = np.random.default_rng(SEED)
    size = len(counts)
    samples = [
        np.bincount(random.integers(size, size=size), minlength=size) @ counts
        for _ in range(rounds)
    ]
    resampled = scores(np.array(samples))
    result = {}
    for name, value in scores(counts.sum(axis=0)).items():
        low, high = np.percentile(resampled[name], [(100 - LEVEL) / 2, (100 + LEVEL) / 2])
        result[name] = Estimate(value=float(value), low=float(low), high=float(high))
    return result


def p_values(a: Counts, b: Counts, rounds: int = ROUNDS) -> dict[str, float]:
    """For every score, how often swapping outputs at random gives at least the real gap.

    This is the two-sided test of Yeh (2000).
    """
    random = np.random.default_rng(SEED)
    differences = (b - a)[(a != b).any(axis=1)]
    swaps = [random.integers(2, size=len(differences)) @ differences for _ in range(rounds)]
    # The first row swaps nothing. It is the real gap, and counting it keeps p above zero.
    moved = np.array([np.zeros(a.shape[1]), *swaps])
    first, second = scores(a.sum(axis=0) + moved), scores(b.sum(axis=0) - moved)
    gaps = {name: np.abs(first[name] - second[name]) for name in first}
    return {name: float(np.mean(gap >= gap[0] - 1e-9)) for name, gap in gaps.items()}
