"""Describes a corpus's gold: how much changes, in which shapes, and how ambiguously."""

from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from engine.core.units import Example, Shape
from engine.evaluation.baselines import most_frequent
from engine.evaluation.counts import percent
from engine.evaluation.scores import score
from engine.memory import Memory

# In Ljubešić et al. (2016) context paid at ceilings of 0.44 and 0.54 % and not at 0.29 and 0.07 %.
# Their conclusion prints the threshold as 0.04, which those figures contradict.
CONTEXT_PAYS_ABOVE = 0.4
# In less gold most words occur once, and so cannot show their ambiguity.
UNITS_FOR_ADVICE = 5000
LISTED_FORMS = 50


class ShapeCount(TypedDict):
    shape: str
    units: int
    share: float
    changed: float


class AmbiguousForm(TypedDict):
    source: str
    units: int
    targets: list[tuple[str, int]]


class Statistics(TypedDict):
    """`changed` and `ambiguous` are shares of units; `context_pays` is None for too little gold.

    The ceiling is the best that any system can do without context: each source's most frequent
    normalization, learned from the very gold it is scored on.
    """

    messages: int
    tokens: int
    units: int
    changed: float
    changed_beyond_case: float
    character_error_rate: float
    shapes: list[ShapeCount]
    source_forms: int
    target_forms: int
    ambiguous_forms: int
    ambiguous: float
    most_ambiguous: list[AmbiguousForm]
    ceiling_accuracy: float
    ceiling_character_error_rate: float
    context_pays: bool | None
    advice: str


def corpus_statistics(gold: Sequence[Example]) -> Statistics:
    table = Memory.of(gold)
    pairs = Counter({(s, t): times for s, targets in table.items() for t, times in targets.items()})
    units = pairs.total()
    shapes = Counter(
        (unit.shape, unit.target != example.source(unit))
        for example in gold
        for unit in example.units
    )
    ambiguous = {source: targets for source, targets in table.items() if len(targets) > 1}
    costliest = sorted(ambiguous, key=lambda s: max(table[s].values()) - table[s].total())
    ceiling = score(gold, most_frequent(gold, table))
    rate = ceiling["character_error_rate"]
    context_pays = rate > CONTEXT_PAYS_ABOVE if units >= UNITS_FOR_ADVICE else None
    return Statistics(
        messages=int(ceiling["messages"]),
        tokens=int(ceiling["tokens"]),
        units=units,
        changed=percent(sum(n for (s, t), n in pairs.items() if s != t), units),
        changed_beyond_case=percent(
            sum(n for (s, t), n in pairs.items() if s.lower() != t.lower()), units
        ),
        character_error_rate=score(gold, most_frequent(gold, Memory()))["character_error_rate"],
        shapes=[
            ShapeCount(
                shape=shape.value,
                units=(size := shapes[shape, True] + shapes[shape, False]),
                share=percent(size, units),
                changed=percent(shapes[shape, True], size),
            )
            for shape in Shape
        ],
        source_forms=len(table),
        target_forms=len({target for _, target in pairs}),
        ambiguous_forms=len(ambiguous),
        ambiguous=percent(sum(targets.total() for targets in ambiguous.values()), units),
        most_ambiguous=[
            AmbiguousForm(source=s, units=table[s].total(), targets=table[s].most_common())
            for s in costliest[:LISTED_FORMS]
        ],
        ceiling_accuracy=ceiling["accuracy"],
        ceiling_character_error_rate=rate,
        context_pays=context_pays,
        advice=_advice(context_pays, rate),
    )


def _advice(context_pays: bool | None, rate: float) -> str:
    if context_pays is None:
        return f"It takes about {UNITS_FOR_ADVICE:,} units of gold to tell whether context pays."
    finding = f"Without context, even the best choice leaves {rate:.2f} % of characters wrong. "
    if context_pays:
        return finding + (
            f"Above {CONTEXT_PAYS_ABOVE} %, Ljubešić et al. (2016) found that reading the whole "
            "message pays, given extra standard text: prefer hybrid or csmt-segment."
        )
    return finding + (
        f"Below {CONTEXT_PAYS_ABOVE} %, Ljubešić et al. (2016) found that normalizing word by word "
        "does as well as reading the whole message. Extra standard text helps either way."
    )
