"""Turns the scores of an n-best list into probabilities, keeping some for "none of these"."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

import numpy as np

_STEPS = 30
_PRIOR_STRENGTH = 1.0


@dataclass(frozen=True, slots=True)
class Calibration:
    """A softmax over the scores and a rival, "none", which gains as the best score falls."""

    sharpness: float = 0.5
    none: float = -1.5
    none_per_score: float = 0.0

    def probabilities(self, scores: Sequence[float]) -> list[float]:
        """For scores from best to worst."""
        logits = _design(scores) @ astuple(self)
        shares = np.exp(logits - logits.max())
        return (shares[:-1] / shares.sum()).tolist()


def calibrate(cases: Sequence[tuple[Sequence[float], int | None]]) -> Calibration:
    """The likeliest calibration for lists of scores, each with the gold's rank if it is there."""
    if not cases:
        return Calibration()
    design = np.concatenate([_design(scores) for scores, _ in cases])
    sizes = np.array([len(scores) + 1 for scores, _ in cases])
    starts = sizes.cumsum() - sizes
    gold = starts + [len(scores) if rank is None else rank for scores, rank in cases]
    prior = np.array(astuple(Calibration()))

    def fit_of(point: np.ndarray) -> tuple[float, np.ndarray]:
        logits = design @ point
        logits -= np.repeat(np.logaddexp.reduceat(logits, starts), sizes)
        penalty = _PRIOR_STRENGTH / 2 * ((point - prior) ** 2).sum()
        return logits[gold].sum() - penalty, np.exp(logits)

    point, step = prior, np.zeros(3)
    best = -np.inf
    # Newton's method on a concave likelihood; a step that overshoots is halved.
    for _ in range(_STEPS):
        likelihood, shares = fit_of(point + step)
        if likelihood < best:
            step /= 2
            continue
        point, best = point + step, likelihood
        weighted = design * shares[:, None]
        means = np.add.reduceat(weighted, starts)
        slope = (design[gold] - means).sum(axis=0) - _PRIOR_STRENGTH * (point - prior)
        curvature = weighted.T @ design - means.T @ means + _PRIOR_STRENGTH * np.eye(3)
        step = np.linalg.solve(curvature, slope)
    sharpness, none, none_per_score = point.tolist()
    # A sharpness below zero would turn the ranking upside down.
    return Calibration(max(sharpness, 0.01), none, none_per_score)


def _design(scores: Sequence[float]) -> np.ndarray:
    return np.array([*((score - scores[0], 0, 0) for score in scores), (0, 1, scores[0])])
