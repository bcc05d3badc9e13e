"""Compares two systems on the same gold, as Lusetti et al. (2018) do."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypedDict

from engine.core.segmentation import normalized_text, regions
from engine.core.units import Example, Unit
from engine.evaluation.counts import Predictions, count, messages, verdicts
from engine.evaluation.significance import Estimate, estimates, p_values

OUTCOMES = ("both_right", "only_a_wrong", "only_b_wrong", "same_error", "different_errors")


class Difference(TypedDict):
    """A region of the gold message at index `message` on which the systems disagree."""

    message: int
    start: int
    end: int
    source: str
    gold: str
    a: str
    b: str
    outcome: str


class Comparison(TypedDict):
    """`outcomes` counts source tokens for each of `OUTCOMES`; the rest is keyed by score."""

    a: dict[str, Estimate]
    b: dict[str, Estimate]
    p_values: dict[str, float]
    outcomes: dict[str, int]
    differences: list[Difference]


def compare(gold: Sequence[Example], a: Predictions, b: Predictions) -> Comparison:
    outcomes = Counter(dict.fromkeys(OUTCOMES, 0))
    differences = []
    both = zip(messages(gold, a), messages(gold, b), strict=True)
    for index, ((example, units_a), (_, units_b)) in enumerate(both):
        right_a, right_b = _token_verdicts(units_a, example), _token_verdicts(units_b, example)
        for start, end, (wanted, said_a, said_b) in _shared_regions(
            example.units, units_a, units_b
        ):
            inside = Counter(
                _outcome(right_a[token], right_b[token], said_a == said_b)
                for token in range(start, end)
            )
            outcomes.update(inside)
            if said_a != said_b:
                differences.append(
                    Difference(
                        message=index,
                        start=start,
                        end=end,
                        source=" ".join(example.tokens[start:end]),
                        gold=wanted,
                        a=said_a,
                        b=said_b,
                        outcome=_outcome(said_a == wanted, said_b == wanted, alike=False),
                    )
                )
    counts_a, counts_b = count(gold, a), count(gold, b)
    return Comparison(
        a=estimates(counts_a),
        b=estimates(counts_b),
        p_values=p_values(counts_a, counts_b),
        outcomes=dict(outcomes),
        differences=differences,
    )


def _outcome(a_right: bool, b_right: bool, alike: bool) -> str:
    if a_right:
        return "both_right" if b_right else "only_b_wrong"
    if b_right:
        return "only_a_wrong"
    return "same_error" if alike else "different_errors"


def _token_verdicts(units: Sequence[Unit], example: Example) -> list[bool]:
    marked = zip(units, verdicts(units, example.units), strict=True)
    return [right for unit, right in marked for _ in range(unit.start, unit.end)]


def _shared_regions(
    gold: Sequence[Unit], a: Sequence[Unit], b: Sequence[Unit]
) -> Iterator[tuple[int, int, tuple[str, str, str]]]:
    """The regions at whose ends all three sides have a boundary, with each side's text."""
    pairs = {region.start: region for region in regions(a, b)}
    joined = [Unit(region.start, region.end, "") for region in pairs.values()]
    for region in regions(gold, joined):
        inside = [pairs[unit.start] for unit in region.right]
        said_a = normalized_text([unit for part in inside for unit in part.left])
        said_b = normalized_text([unit for part in inside for unit in part.right])
        yield region.start, region.end, (normalized_text(region.left), said_a, said_b)
