"""Lists a model's errors in context, and the confusions that recur."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypedDict

from engine.core.segmentation import normalized_text, regions
from engine.core.suggestions import Suggestion
from engine.core.units import Example
from engine.evaluation.breakdowns import familiarity
from engine.evaluation.counts import messages, percent
from engine.evaluation.error_types import LABELS, ErrorType, error_type
from engine.memory import Memory

CONTEXT = 8
CONFUSIONS = 100


class Error(TypedDict):
    """A wrong region: the tokens `start` to `end - 1` of the gold message at index `message`."""

    message: int
    start: int
    end: int
    before: str
    source: str
    after: str
    gold: str
    predicted: str
    confidence: float
    familiarity: str
    type: str
    document: str
    speaker: str


class Confusion(TypedDict):
    source: str
    gold: str
    predicted: str
    count: int


class TypeCount(TypedDict):
    type: str
    label: str
    count: int
    share: float


def list_errors(
    gold: Sequence[Example],
    predicted: Sequence[Sequence[Suggestion]],
    known: Memory,
    is_word: Callable[[str], bool],
) -> list[Error]:
    errors = []
    for index, (example, units) in enumerate(messages(gold, predicted)):
        confidences = {suggestion.start: suggestion.confidence for suggestion in predicted[index]}
        for region in regions(example.units, units):
            if region.same_text:
                continue
            source = " ".join(example.tokens[region.start : region.end])
            wanted, got = normalized_text(region.left), normalized_text(region.right)
            errors.append(
                Error(
                    message=index,
                    start=region.start,
                    end=region.end,
                    before=" ".join(example.tokens[max(region.start - CONTEXT, 0) : region.start]),
                    source=source,
                    after=" ".join(example.tokens[region.end : region.end + CONTEXT]),
                    gold=wanted,
                    predicted=got,
                    confidence=min(confidences[unit.start] for unit in region.right),
                    familiarity=familiarity(source, known),
                    type=error_type(wanted, got, is_word).value,
                    document=example.document,
                    speaker=example.speaker,
                )
            )
    return errors


def confusions(errors: Sequence[Error]) -> list[Confusion]:
    counts = Counter((error["source"], error["gold"], error["predicted"]) for error in errors)
    return [
        Confusion(source=source, gold=gold, predicted=predicted, count=times)
        for (source, gold, predicted), times in counts.most_common(CONFUSIONS)
    ]


def type_counts(errors: Sequence[Error]) -> list[TypeCount]:
    """One row per type, by each error's `type`, which a person may have changed."""
    counts = Counter(error["type"] for error in errors)
    return [
        TypeCount(
            type=kind.value,
            label=LABELS[kind],
            count=counts[kind],
            share=percent(counts[kind], len(errors)),
        )
        for kind in ErrorType
    ]
