"""Accuracy by familiarity of the source, by unit shape, by document and by speaker."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TypedDict

from engine.core.units import Example, Shape
from engine.evaluation.counts import Predictions, messages, percent, verdicts
from engine.memory import Memory

FAMILIARITIES = ("seen", "ambiguous", "unseen")


class Group(TypedDict):
    name: str
    tokens: int
    errors: int
    share: float
    accuracy: float
    lookup_accuracy: float


class Breakdowns(TypedDict):
    """Groups that have tokens. Documents and speakers come largest first."""

    familiarity: list[Group]
    shape: list[Group]
    document: list[Group]
    speaker: list[Group]


def familiarity(source: str, known: Memory) -> str:
    """Whether the training gold gives this source one normalization, several or none."""
    if source not in known:
        return "unseen"
    return "seen" if len(known[source]) == 1 else "ambiguous"


def breakdowns(
    gold: Sequence[Example], predicted: Predictions, lookup: Predictions, known: Memory
) -> Breakdowns:
    tallies: defaultdict[str, Counter[tuple[str, bool, bool]]] = defaultdict(Counter)
    both = zip(messages(gold, predicted), messages(gold, lookup), strict=True)
    for (example, units), (_, looked_up) in both:
        marks = verdicts(example.units, units), verdicts(example.units, looked_up)
        for unit, right, lookup_right in zip(example.units, *marks, strict=True):
            for kind, name in (
                ("familiarity", familiarity(example.source(unit), known)),
                ("shape", unit.shape.value),
                ("document", example.document),
                ("speaker", example.speaker),
            ):
                tallies[kind][name, right, lookup_right] += unit.end - unit.start
    return Breakdowns(
        familiarity=_groups(tallies["familiarity"], FAMILIARITIES),
        shape=_groups(tallies["shape"], [shape.value for shape in Shape]),
        document=_groups(tallies["document"]),
        speaker=_groups(tallies["speaker"]),
    )


def _groups(tally: Counter[tuple[str, bool, bool]], order: Sequence[str] = ()) -> list[Group]:
    tokens: Counter[str] = Counter()
    right: Counter[str] = Counter()
    lookup_right: Counter[str] = Counter()
    for (name, is_right, is_lookup_right), size in tally.items():
        tokens[name] += size
        right[name] += size * is_right
        lookup_right[name] += size * is_lookup_right
    total = tokens.total()
    return [
        Group(
            name=name,
            tokens=tokens[name],
            errors=tokens[name] - right[name],
            share=percent(tokens[name], total),
            accuracy=percent(right[name], tokens[name]),
            lookup_accuracy=percent(lookup_right[name], tokens[name]),
        )
        for name in order or [name for name, _ in tokens.most_common()]
        if tokens[name]
    ]
