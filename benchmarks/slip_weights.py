"""Fits the weights of `engine.slips`: planted slips against the gold's own contradictions."""

from collections.abc import Sequence

import numpy as np

from benchmarks.planting import plant
from engine import Example
from engine.core.suggestions import Suggestion
from engine.slips import WEIGHTS, Contradiction, contradictions

SEEDS = range(1000, 1040)
SLIPS_PER_SEED = 120
RIDGE = 0.3
NEWTON_STEPS = 20


def fit_weights(
    gold: Sequence[Example], held_out: Sequence[Sequence[Suggestion]], language: str
) -> dict[str, dict[str, float]]:
    """A few slips hardly move the suggestions for other messages, so one training serves all."""
    natural = list(contradictions(gold, held_out, language))
    slips: dict[str, list[Contradiction]] = {kind: [] for kind in WEIGHTS}
    for seed in SEEDS:
        flawed, planted = plant(gold, SLIPS_PER_SEED, seed)
        kinds = {(slip.example, slip.unit): slip.kind for slip in planted}
        for found in contradictions(flawed, held_out, language):
            if kind := kinds.get((found.example, found.unit)):
                slips[kind].append(found)
    return {kind: _logistic(kind, natural, found) for kind, found in slips.items()}


def _logistic(
    kind: str, natural: list[Contradiction], slips: list[Contradiction]
) -> dict[str, float]:
    names = list(WEIGHTS[kind])
    rows = [(c, label) for label, cs in enumerate((natural, slips)) for c in cs if c.can_be(kind)]
    x = np.array([[c.evidence[name] for name in names] for c, _ in rows], dtype=float)
    y = np.array([label for _, label in rows])
    weights = np.zeros(len(names))
    for _ in range(NEWTON_STEPS):
        p = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * (p * (1 - p))) @ x + RIDGE * np.eye(len(names))
        weights -= np.linalg.solve(curvature, x.T @ (p - y) + RIDGE * weights)
    # From the odds among all these plantings to those in gold with a single one.
    weights[names.index("bias")] -= np.log(len(SEEDS))
    return dict(zip(names, weights.round(2).tolist(), strict=True))
