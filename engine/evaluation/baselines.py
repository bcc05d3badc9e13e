"""The baselines and ceilings that a model's scores stand beside (Ljubešić et al. 2016)."""

from collections.abc import Sequence

from engine.core.units import Example, Unit
from engine.memory import Memory


def most_frequent(
    gold: Sequence[Example], table: Memory, keep_units: bool = True
) -> list[list[Unit]]:
    """Give each gold unit, or else each token, its most frequent translation, or copy it."""
    best = {source: targets.most_common(1)[0][0] for source, targets in table.items()}
    result = []
    for example in gold:
        if keep_units:
            cut = [(unit.start, unit.end, example.source(unit)) for unit in example.units]
        else:
            cut = [(index, index + 1, token) for index, token in enumerate(example.tokens)]
        result.append([Unit(start, end, best.get(source, source)) for start, end, source in cut])
    return result


def baselines(
    gold: Sequence[Example], train: Sequence[Example], keep_units: bool = False
) -> dict[str, list[list[Unit]]]:
    """The output of both baselines, and of both ceilings, which have seen the answers."""
    return {
        "leave_as_is": most_frequent(gold, Memory(), keep_units),
        "lookup": most_frequent(gold, Memory.of(train), keep_units),
        "ceiling_test": most_frequent(gold, Memory.of(gold)),
        "ceiling_train_and_test": most_frequent(gold, Memory.of([*train, *gold])),
    }
