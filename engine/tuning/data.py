"""What a tuned system learns from: gold, gold held out for tuning, and standard text."""

from collections.abc import Sequence
from math import ceil

from engine.core.units import Example
from engine.languages import writes_sharp_s
from engine.texts import read_text
from engine.training import Training

MIN_TUNING_UNITS = 100
MAX_TUNING_UNITS = 10_000
HELD_OUT = 10
# A character model of order 10 takes some 500 bytes of memory per character to estimate.
MAX_TEXT_CHARACTERS = 8_000_000

Lines = list[list[str]]


def tuning_split(training: Training) -> tuple[Sequence[Example], Sequence[Example]]:
    """The gold to learn from and the gold to tune on.

    Without enough dev gold every tenth training message is held out. If that is too little as
    well, nothing is tuned: weights fitted to a few words are worse than the defaults.
    """
    if _units(training.dev) >= MIN_TUNING_UNITS:
        return training.examples, training.dev[:: ceil(_units(training.dev) / MAX_TUNING_UNITS)]
    every = max(HELD_OUT, ceil(_units(training.examples) / MAX_TUNING_UNITS))
    held_out = training.examples[every - 1 :: every]
    rest = [example for index, example in enumerate(training.examples, 1) if index % every]
    if min(_units(held_out), _units(rest)) < MIN_TUNING_UNITS:
        return training.examples, []
    return rest, held_out


def standard_texts(training: Training) -> list[Lines]:
    """Each extra text, without capitals or ß if the gold does without them."""
    targets = [unit.target for example in training.examples for unit in example.units]
    lower = 100 * sum(target != target.lower() for target in targets) < len(targets)
    sharp_s = "ß" if writes_sharp_s(targets, training.language) else "ss"
    texts = []
    for path in training.texts:
        training.report(0, "Reading the standard texts")
        lines = read_text(path)
        size = sum(len(token) + 1 for line in lines for token in line)
        lines = lines[:: size // MAX_TEXT_CHARACTERS + 1]
        spelling = {
            token: (token.lower() if lower else token).replace("ß", sharp_s)
            for token in {token for line in lines for token in line}
        }
        texts.append([[spelling[token] for token in line] for line in lines])
    return texts


def _units(examples: Sequence[Example]) -> int:
    return sum(len(example.units) for example in examples)
