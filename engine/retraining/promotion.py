"""Whether a new model is no worse than the live one, on messages that neither has learned."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.core.units import Example
from engine.evaluation.counts import Column, Predictions, count

ENOUGH_DEV_TOKENS = 500

TokensRight = Mapping[int, int]
"""How many tokens a model got right, by a key that names a message and its gold."""


def tokens_right(gold: Mapping[int, Example], predicted: Predictions) -> dict[int, int]:
    right = count(list(gold.values()), predicted)[:, Column.RIGHT]
    return dict(zip(gold, map(int, right), strict=True))


@dataclass(frozen=True, slots=True)
class Trial:
    tokens: int
    new: int
    live: int

    @classmethod
    def of(cls, gold: Mapping[int, Example], new: TokensRight, live: TokensRight) -> "Trial":
        """Count the messages of `gold` on which both models were scored."""
        shared = gold.keys() & new.keys() & live.keys()
        return cls(
            sum(len(gold[key].tokens) for key in shared),
            sum(new[key] for key in shared),
            sum(live[key] for key in shared),
        )

    @property
    def passed(self) -> bool:
        return self.new >= self.live
