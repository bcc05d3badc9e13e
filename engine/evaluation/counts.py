"""Counts per message, from which every score, interval and significance test follows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from engine.core.segmentation import normalized_text, regions
from engine.core.suggestions import Suggestion
from engine.core.units import Example, Unit

Counts = NDArray[np.float64]
Predictions = Sequence[Sequence[Unit | Suggestion]]

BLEU_ORDER = 4


class Column(IntEnum):
    """The columns of a count matrix. They count source tokens unless the name says otherwise."""

    MESSAGES = 0
    TOKENS = 1
    RIGHT = 2
    NEEDED = 3
    NEEDED_RIGHT = 4
    CHANGED = 5
    CHANGED_RIGHT = 6
    GOLD_MERGES = 7
    PROPOSED_MERGES = 8
    SHARED_MERGES = 9
    UNITS = 10
    UNITS_RIGHT = 11
    UNITS_NEEDED = 12
    CHARACTER_ERROR = 13
    GOLD_WORDS = 14
    NGRAMS = 15
    NGRAMS_SHARED = NGRAMS + BLEU_ORDER


WIDTH = Column.NGRAMS_SHARED + BLEU_ORDER


def as_units(predicted: Sequence[Unit | Suggestion]) -> list[Unit]:
    return [item.unit if isinstance(item, Suggestion) else item for item in predicted]


def messages(
    gold: Sequence[Example], predicted: Predictions
) -> Iterator[tuple[Example, list[Unit]]]:
    """Pair each gold message with its predicted units."""
    if len(gold) != len(predicted):
        raise ValueError(f"The gold has {len(gold)} messages, the prediction {len(predicted)}.")
    for number, (example, items) in enumerate(zip(gold, predicted, strict=True), 1):
        covered = items[-1].end if items else 0
        if covered != len(example.tokens):
            raise ValueError(
                f"Message {number} has {len(example.tokens)} tokens in the gold "
                f"and {covered} in the prediction."
            )
        yield example, as_units(items)


def verdicts(units: Sequence[Unit], other: Sequence[Unit]) -> list[bool]:
    """For each of `units`, whether the other side has the same text in its region."""
    return [
        same for region in regions(units, other) for same in [region.same_text] * len(region.left)
    ]


def count(gold: Sequence[Example], predicted: Predictions) -> Counts:
    """One row per message and one column per `Column`."""
    rows = [_message_counts(example, units) for example, units in messages(gold, predicted)]
    return np.array(rows, dtype=np.float64).reshape(len(rows), WIDTH)


def percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0


def _message_counts(example: Example, predicted: Sequence[Unit]) -> list[float]:
    if not example.tokens:
        return [0.0] * WIDTH
    right = needed = needed_right = changed = changed_right = units_right = units_needed = 0
    for region in regions(example.units, predicted):
        same = region.same_text
        to_change = _changed_sizes(example, region.left)
        made = sum(_changed_sizes(example, region.right))
        units_needed += len(to_change)
        needed += sum(to_change)
        changed += made
        if same:
            right += region.size
            units_right += len(region.left)
            needed_right += sum(to_change)
            changed_right += made
    gold_merges, proposed_merges = _merges(example.units), _merges(predicted)
    reference, output = normalized_text(example.units), normalized_text(predicted)
    gold_words, words = reference.split(), output.split()
    ngrams = [max(len(words) - skipped, 0) for skipped in range(BLEU_ORDER)]
    return [
        *(1, len(example.tokens), right, needed, needed_right, changed, changed_right),
        *(len(gold_merges), len(proposed_merges), len(gold_merges & proposed_merges)),
        *(len(example.units), units_right, units_needed),
        Levenshtein.distance(reference, output) / max(len(reference), 1),
        len(gold_words),
        *ngrams,
        *(ngrams if words == gold_words else _shared_ngrams(words, gold_words)),
    ]


def _changed_sizes(example: Example, units: Sequence[Unit]) -> list[int]:
    return [unit.end - unit.start for unit in units if unit.target != example.source(unit)]


def _merges(units: Sequence[Unit]) -> set[tuple[int, int]]:
    return {(unit.start, unit.end) for unit in units if unit.end - unit.start > 1}


def _shared_ngrams(words: Sequence[str], gold_words: Sequence[str]) -> list[int]:
    shared = [0] * BLEU_ORDER
    for ngram, times in (_ngrams(words) & _ngrams(gold_words)).items():
        shared[len(ngram) - 1] += times
    return shared


def _ngrams(words: Sequence[str]) -> Counter[tuple[str, ...]]:
    shifted = [words[skipped:] for skipped in range(BLEU_ORDER)]
    return Counter(
        ngram for order in range(BLEU_ORDER) for ngram in zip(*shifted[: order + 1], strict=False)
    )
