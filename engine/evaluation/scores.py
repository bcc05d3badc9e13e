"""Turns summed counts into scores, in percent."""

from collections.abc import Sequence

import numpy as np

from engine.core.units import Example
from engine.evaluation.counts import BLEU_ORDER, Column, Counts, Predictions, count

LABELS = {
    "accuracy": "Accuracy",
    "error_reduction": "Error reduction",
    "precision": "Precision of changes",
    "recall": "Recall of changes",
    "f1": "F1 of changes",
    "character_error_rate": "Character error rate",
    "bleu": "BLEU",
    "unit_accuracy": "Accuracy by unit",
    "unit_error_reduction": "Error reduction by unit",
    "merge_precision": "Precision of merges",
    "merge_recall": "Recall of merges",
    "leave_as_is": "Accuracy of leaving as is",
}


def score(gold: Sequence[Example], predicted: Predictions) -> dict[str, float]:
    """Every score in `LABELS`, and the numbers of `messages`, `tokens` and `units`.

    Accuracy weighs each source token alike; `unit_accuracy` weighs each gold unit alike, which is
    the row accuracy of the literature.
    """
    totals = count(gold, predicted).sum(axis=0)
    return {name: float(value) for name, value in scores(totals).items()} | sizes(totals)


def sizes(totals: Counts) -> dict[str, int]:
    columns = (Column.MESSAGES, Column.TOKENS, Column.UNITS)
    return {column.name.lower(): int(totals[column]) for column in columns}


def scores(totals: Counts) -> dict[str, Counts]:
    """Score one row of summed counts, or many rows at once. An empty ratio scores 0."""
    total = totals.T
    tokens, needed = total[Column.TOKENS], total[Column.NEEDED]
    units, units_needed = total[Column.UNITS], total[Column.UNITS_NEEDED]
    right, units_right = total[Column.RIGHT], total[Column.UNITS_RIGHT]
    precision = _ratio(total[Column.CHANGED_RIGHT], total[Column.CHANGED])
    recall = _ratio(total[Column.NEEDED_RIGHT], needed)
    shares = {
        "accuracy": _ratio(right, tokens),
        "error_reduction": _ratio(right - (tokens - needed), needed),
        "precision": precision,
        "recall": recall,
        "f1": _ratio(2 * precision * recall, precision + recall),
        "character_error_rate": _ratio(total[Column.CHARACTER_ERROR], total[Column.MESSAGES]),
        "bleu": _bleu(total),
        "unit_accuracy": _ratio(units_right, units),
        "unit_error_reduction": _ratio(units_right - (units - units_needed), units_needed),
        "merge_precision": _ratio(total[Column.SHARED_MERGES], total[Column.PROPOSED_MERGES]),
        "merge_recall": _ratio(total[Column.SHARED_MERGES], total[Column.GOLD_MERGES]),
        "leave_as_is": _ratio(tokens - needed, tokens),
    }
    return {name: 100 * share for name, share in shares.items()}


def _bleu(total: Counts) -> Counts:
    """Unsmoothed BLEU on the words as given, over the orders that the output is long enough for."""
    ngrams = total[Column.NGRAMS : Column.NGRAMS + BLEU_ORDER]
    shared = total[Column.NGRAMS_SHARED : Column.NGRAMS_SHARED + BLEU_ORDER]
    product = np.where(ngrams > 0, _ratio(shared, ngrams), 1).prod(axis=0)
    orders = (ngrams > 0).sum(axis=0)
    brevity = np.exp(np.minimum(1 - _ratio(total[Column.GOLD_WORDS], ngrams[0]), 0))
    return (orders > 0) * brevity * product ** (1 / np.maximum(orders, 1))


def _ratio(part: Counts, whole: Counts) -> Counts:
    return np.where(whole > 0, part / np.where(whole > 0, whole, 1), 0)
