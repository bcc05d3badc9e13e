"""The whole evaluation report of one model, as plain data that JSON can hold."""

from collections.abc import Callable, Sequence
from typing import TypedDict

from engine.core.suggestions import Suggestion
from engine.core.units import Example, lookup_key
from engine.evaluation import confidence, significance
from engine.evaluation.baselines import baselines
from engine.evaluation.breakdowns import Breakdowns, breakdowns
from engine.evaluation.counts import Column, count
from engine.evaluation.errors import (
    Confusion,
    Error,
    TypeCount,
    confusions,
    list_errors,
    type_counts,
)
from engine.evaluation.scores import sizes
from engine.memory import Memory

SYSTEM_LABELS = {
    "model": "Model",
    "leave_as_is": "Leave as is",
    "lookup": "Lookup",
    "ceiling_test": "Ceiling: lookup learned from the scored gold",
    "ceiling_train_and_test": "Ceiling: lookup learned from the training and the scored gold",
}


class Merges(TypedDict):
    """Units of several tokens: in the gold, proposed, and in both."""

    gold: int
    proposed: int
    shared: int


class Report(TypedDict):
    """`scores[system][score]` has the keys of `SYSTEM_LABELS`, then those of `scores.LABELS`.

    `size` counts `messages`, `tokens` and `units`. `p_values` tests the model against lookup.
    `signature` states how the figures were computed.
    """

    size: dict[str, int]
    scores: dict[str, dict[str, significance.Estimate]]
    p_values: dict[str, float]
    breakdowns: Breakdowns
    merges: Merges
    top_k: list[confidence.Recall]
    calibration: confidence.Calibration
    doubt: list[confidence.DoubtPoint]
    errors: list[Error]
    confusions: list[Confusion]
    error_types: list[TypeCount]
    signature: str


def evaluate(
    gold: Sequence[Example],
    predicted: Sequence[Sequence[Suggestion]],
    train: Sequence[Example],
    *,
    keep_units: bool = False,
    is_word: Callable[[str], bool] | None = None,
) -> Report:
    """Score one list of suggestions per gold message, from a model that learned from `train`.

    With `keep_units` the model was told the gold's boundaries, and so are the baselines. An output
    counts as a word if any gold holds it or `is_word` accepts it.
    """
    known = Memory.of(train)
    outputs = baselines(gold, train, keep_units)
    counts = {"model": count(gold, predicted)}
    counts |= {name: count(gold, units) for name, units in outputs.items()}
    totals = counts["model"].sum(axis=0)
    targets = {unit.target for example in (*train, *gold) for unit in example.units}
    words = {word for target in targets for word in lookup_key(target).split()}
    errors = list_errors(
        gold, predicted, known, lambda word: word in words or bool(is_word and is_word(word))
    )
    outcomes = confidence.token_outcomes(gold, predicted)
    return Report(
        size=sizes(totals),
        scores={name: significance.estimates(rows) for name, rows in counts.items()},
        p_values=significance.p_values(counts["model"], counts["lookup"]),
        breakdowns=breakdowns(gold, predicted, outputs["lookup"], known),
        merges=Merges(
            gold=int(totals[Column.GOLD_MERGES]),
            proposed=int(totals[Column.PROPOSED_MERGES]),
            shared=int(totals[Column.SHARED_MERGES]),
        ),
        top_k=confidence.top_k(gold, predicted),
        calibration=confidence.calibration(*outcomes),
        doubt=confidence.doubt_curve(*outcomes),
        errors=errors,
        confusions=confusions(errors),
        error_types=type_counts(errors),
        signature=(
            f"case-sensitive; unit boundaries {'given' if keep_units else 'predicted'}; "
            f"unsmoothed BLEU-4 on the gold's words; {significance.LEVEL} % intervals and p-values "
            f"from {significance.ROUNDS} resamples of messages, seed {significance.SEED}"
        ),
    )
