"""The language models that synchronized decoding consults at the end of each word."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.core.units import Example
from engine.lm.model import LanguageModel
from engine.tuning.data import Lines

WORD_ORDER = 3
CHARACTER_ORDER = 7
GOLD = "gold"


@dataclass(frozen=True, slots=True)
class Scorer:
    """A model of the `words` or the `characters` of its origin: the gold, or an extra text."""

    level: str
    origin: str
    model: LanguageModel

    @property
    def name(self) -> str:
        return f"{self.level} of {self.origin}"

    def __call__(self, words: tuple[str, ...], final: bool) -> float:
        if self.level == "characters":
            return sum(map(self.model.score, words))
        # The gold's model knows how units begin and end; running text knows only sentences.
        units = self.origin == GOLD
        return self.model.score(filter(None, words), begin=units, end=units and final)


def gold_scorers(examples: Sequence[Example]) -> list[Scorer]:
    return scorers_of(GOLD, [unit.target.split() for e in examples for unit in e.units])


def scorers_of(origin: str, lines: Lines) -> list[Scorer]:
    words = (word for line in lines for word in line)
    return [
        Scorer("words", origin, LanguageModel.estimate(lines, WORD_ORDER)),
        Scorer("characters", origin, LanguageModel.estimate(words, CHARACTER_ORDER)),
    ]
