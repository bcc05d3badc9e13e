"""Scores token sequences through KenLM."""

import functools
import math
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Self

import kenlm
import numpy as np

from engine.lm.arpa import check, escape, to_arpa

LN_10 = math.log(10)


class LanguageModel:
    """An n-gram model over any strings: words, characters or classes. Logarithms are natural.

    `arpa` is what a model folder stores. `kenlm` is the loaded model, for inner loops; it takes
    tokens that went through `escape` and answers in base 10.
    """

    def __init__(self, arpa: bytes) -> None:
        check(arpa)
        self.arpa = arpa
        config = kenlm.Config()
        config.show_progress = False
        config.arpa_complain = kenlm.ARPALoadComplain.NONE
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "model.arpa")
            path.write_bytes(arpa)
            self.kenlm = kenlm.Model(str(path), config)

    @classmethod
    def estimate(cls, sentences: Iterable[Iterable[str]], order: int) -> Self:
        """Train on token sequences, at `order` or the highest that this KenLM build reads."""
        return cls(to_arpa(sentences, min(order, max_order())))

    @property
    def order(self) -> int:
        return self.kenlm.order

    def score(self, tokens: Iterable[str], *, begin: bool = True, end: bool = True) -> float:
        return self.kenlm.score(" ".join(map(escape, tokens)), begin, end) * LN_10

    def score_lines(self, lines: Iterable[str], *, whole: bool) -> np.ndarray:
        """Score many lines of escaped tokens, as whole sentences or as fragments."""
        score = self.kenlm.score
        return np.array([score(line, whole, whole) for line in lines], np.float32) * LN_10

    def begin(self) -> kenlm.State:
        """The state at the start of a sentence; states are hashable."""
        state = kenlm.State()
        self.kenlm.BeginSentenceWrite(state)
        return state

    def advance(self, state: kenlm.State, token: str) -> tuple[float, kenlm.State]:
        following = kenlm.State()
        return self.kenlm.BaseScore(state, escape(token), following) * LN_10, following

    def end(self, state: kenlm.State) -> float:
        return self.kenlm.BaseScore(state, "</s>", kenlm.State()) * LN_10


@functools.cache
def max_order() -> int:
    """10 for the KenLM that `./run` builds and 6 for a stock one; the module does not say which."""
    try:
        return LanguageModel(to_arpa(["abcdefghij"], 10)).order
    except OSError:
        return 6
