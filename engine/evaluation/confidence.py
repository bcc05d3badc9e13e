"""How far a model's candidates and confidences can be trusted."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from engine.core.suggestions import Suggestion
from engine.core.units import Example
from engine.evaluation.counts import messages, percent, verdicts

RANKS = (1, 2, 3, 5, 10)
BINS = 10
THRESHOLDS = (*(step / 20 for step in range(20)), 0.97, 0.98, 0.99, 0.995, 0.999, 1.0)


class Recall(TypedDict):
    """The share of tokens whose gold is among the first `k` candidates."""

    k: int
    recall: float


class Bin(TypedDict):
    """Tokens with a confidence from `low` up to `high`; `confidence` is their mean."""

    low: float
    high: float
    tokens: int
    confidence: float
    accuracy: float


class Calibration(TypedDict):
    """The bins that have tokens, and their mean gap between confidence and accuracy in points."""

    bins: list[Bin]
    expected_error: float


class DoubtPoint(TypedDict):
    """Stopping at confidences below `threshold`: the shares of tokens met and of errors caught."""

    threshold: float
    stopped: float
    caught: float
    accuracy_of_rest: float


def top_k(gold: Sequence[Example], predicted: Sequence[Sequence[Suggestion]]) -> list[Recall]:
    found = dict.fromkeys(RANKS, 0)
    for (example, units), suggestions in zip(messages(gold, predicted), predicted, strict=True):
        offers = {(s.start, s.end): s for whole in suggestions for s in (whole, *whole.parts)}
        for unit, right in zip(example.units, verdicts(example.units, units), strict=True):
            offer = offers.get((unit.start, unit.end))
            targets = [candidate.target for candidate in offer.candidates] if offer else []
            for k in RANKS:
                # A part of a wrong merge is on offer, but never the first thing offered.
                if right or (k > 1 and unit.target in targets[:k]):
                    found[k] += unit.end - unit.start
    tokens = sum(len(example.tokens) for example in gold)
    return [Recall(k=k, recall=percent(found[k], tokens)) for k in RANKS]


def token_outcomes(
    gold: Sequence[Example], predicted: Sequence[Sequence[Suggestion]]
) -> tuple[np.ndarray, np.ndarray]:
    """Per source token, the confidence of its suggestion and whether that is right."""
    confidences: list[float] = []
    rights: list[bool] = []
    for (example, units), suggestions in zip(messages(gold, predicted), predicted, strict=True):
        for suggestion, right in zip(suggestions, verdicts(units, example.units), strict=True):
            size = suggestion.end - suggestion.start
            confidences += [suggestion.confidence] * size
            rights += [right] * size
    return np.array(confidences, dtype=float), np.array(rights, dtype=bool)


def calibration(confidences: np.ndarray, rights: np.ndarray) -> Calibration:
    indices = np.minimum((confidences * BINS).astype(int), BINS - 1)
    bins = [
        Bin(
            low=index / BINS,
            high=(index + 1) / BINS,
            tokens=int(inside.sum()),
            confidence=float(confidences[inside].mean()),
            accuracy=100 * float(rights[inside].mean()),
        )
        for index in range(BINS)
        if (inside := indices == index).any()
    ]
    gaps = sum(item["tokens"] * abs(item["accuracy"] / 100 - item["confidence"]) for item in bins)
    return Calibration(bins=bins, expected_error=percent(gaps, len(rights)))


def doubt_curve(confidences: np.ndarray, rights: np.ndarray) -> list[DoubtPoint]:
    errors = int((~rights).sum())
    points = []
    for threshold in THRESHOLDS:
        stops = confidences < threshold
        stopped, caught = int(stops.sum()), int((stops & ~rights).sum())
        points.append(
            DoubtPoint(
                threshold=threshold,
                stopped=percent(stopped, len(rights)),
                caught=percent(caught, errors),
                accuracy_of_rest=100 - percent(errors - caught, len(rights) - stopped),
            )
        )
    return points
