"""Scores a growing output under several character language models at once."""

from collections.abc import Sequence

import kenlm

from engine.lm.arpa import escape
from engine.lm.model import LN_10, LanguageModel

REMEMBERED = 1_000_000
FINISHED = "\n"


class Fluency:
    """A context is as much of the output's end as any model can see; at first it is empty."""

    def __init__(self, models: Sequence[LanguageModel]) -> None:
        self.models = models
        self._reach = max(model.order for model in models) - 1
        self._scorers = [model.kenlm.BaseScore for model in models]
        self._states: dict[str, list[kenlm.State]] = {}
        self._steps: dict[tuple[str, str], tuple[tuple[float, ...], str]] = {}

    def begin(self) -> str:
        """The first context. Those from before this call may be forgotten."""
        if not self._states or len(self._steps) > REMEMBERED:
            self._steps = {}
            self._states = {"": [model.begin() for model in self.models]}
        return ""

    def advance(self, context: str, text: str) -> tuple[tuple[float, ...], str]:
        """Each model's log probability of the text, which `FINISHED` may end; the new context."""
        return self._steps.get((context, text)) or self._score(context, text)

    def _score(self, context: str, text: str) -> tuple[tuple[float, ...], str]:
        symbols = ["</s>" if character == FINISHED else escape(character) for character in text]
        gains, states = [], []
        for score, state in zip(self._scorers, self._states[context], strict=True):
            total = 0.0
            for symbol in symbols:
                total += score(state, symbol, state := kenlm.State())
            gains.append(total * LN_10)
            states.append(state)
        following = FINISHED if text.endswith(FINISHED) else (context + text)[-self._reach :]
        self._states[following] = states
        step = self._steps[context, text] = tuple(gains), following
        return step
