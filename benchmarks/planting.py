"""Plants in gold the slips that annotators make, at units chosen at random."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle

from engine import Example
from engine.memory import Memory

# A third each: typos, the original left in place, and another reading or word.
KINDS = ("typo", "original left", "another reading", "typo", "original left", "another word")


@dataclass(frozen=True, slots=True)
class Planted:
    example: int
    unit: int
    kind: str


def plant(
    examples: Sequence[Example], count: int, seed: int
) -> tuple[list[Example], list[Planted]]:
    """The kinds take turns. Each goes to a unit drawn evenly from those where it is possible."""
    chance = random.Random(seed)
    memory = Memory.of(examples)
    places = [(e, u) for e, example in enumerate(examples) for u in range(len(example.units))]
    chance.shuffle(places)
    gold = list(examples)
    planted: list[Planted] = []
    for kind in cycle(KINDS):
        if len(planted) == count:
            break
        while True:
            index, at = places.pop()
            example = gold[index]
            unit = example.units[at]
            wrong = _slip(kind, example, at, memory[example.source(unit)], chance)
            if wrong and wrong != unit.target:
                break
        units = (*example.units[:at], replace(unit, target=wrong), *example.units[at + 1 :])
        gold[index] = replace(example, units=units)
        planted.append(Planted(index, at, kind))
    return gold, planted


def _slip(
    kind: str, example: Example, at: int, readings: Counter[str], chance: random.Random
) -> str:
    unit = example.units[at]
    if kind == "typo":
        return _typo(unit.target, chance)
    if kind == "another reading":
        return chance.choice([target for target in readings if target != unit.target] or [""])
    if kind == "original left":
        return example.source(unit)
    # Typed into the wrong cell: the normalization of a neighbour.
    return example.units[at - 1 if at else min(1, len(example.units) - 1)].target


def _typo(word: str, chance: random.Random) -> str:
    if not word:
        return word
    at = chance.randrange(len(word))
    before, letter, after = word[:at], word[at], word[at + 1 :]
    dropped, doubled = before + after, before + letter * 2 + after
    swapped = before + after[:1] + letter + after[1:]
    mistyped = before + chance.choice("abcdefghijklmnopqrstuvwxyz") + after
    return chance.choice([dropped, doubled, swapped, mistyped])
