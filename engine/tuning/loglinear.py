"""What the papers' systems share: weighted features, tuned and calibrated on held-out gold."""

import json
import math
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple
from itertools import count
from typing import Any, NamedTuple

from engine.alignment import MAX_LENGTH
from engine.core.suggestions import Candidate, Suggestion
from engine.core.tokenizer import is_protected
from engine.core.units import Example
from engine.folder import to_json
from engine.model import Messages, Model
from engine.training import Tick
from engine.tuning import mert
from engine.tuning.calibration import Calibration, calibrate

MAX_CANDIDATES = 8
COPY_CONFIDENCE = 0.99
FORCED_COPY_CONFIDENCE = 0.5


class Output(NamedTuple):
    target: str
    score: float
    features: mert.Features


class Choice(NamedTuple):
    """The score of each target for the tokens `start` to `end - 1`, best first.

    There is none where the system cannot read the source.
    """

    start: int
    end: int
    scores: dict[str, float]


class LogLinear(Model):
    """A system that scores each output as a weighted sum of its features."""

    def __init__(self, features: Sequence[mert.Weight]) -> None:
        self.features = features
        self.weights = tuple(feature.start for feature in features)
        self.calibration = Calibration()
        self.tuning_units = 0
        self.unprotected: set[str] = set()

    @abstractmethod
    def rank(
        self, sources: Sequence[str], weights: mert.Features, tick: Tick
    ) -> list[list[Output]]:
        """Each source's distinct outputs, best first; none if the system cannot read it."""

    @abstractmethod
    def loss(self, output: str, gold: str) -> float:
        """What tuning minimizes."""

    def tuning_pairs(self, dev: Sequence[Example]) -> Iterable[tuple[str, str]]:
        return (pair for example in dev for pair in example.pairs() if self._decodes(pair[0]))

    def choose(self, messages: Messages, merges: bool, tick: Tick) -> list[list[Choice]]:
        """Normalize each distinct token once, without its context."""
        distinct = dict.fromkeys(token for tokens in messages for token in tokens)
        sources = [source for source in distinct if self._decodes(source)]
        scores = {
            source: {output.target: output.score for output in outputs}
            for source, outputs in zip(sources, self.rank(sources, self.weights, tick), strict=True)
        }
        return [
            [Choice(i, i + 1, scores.get(token, {})) for i, token in enumerate(tokens)]
            for tokens in messages
        ]

    def unprotect(self, examples: Iterable[Example]) -> None:
        """Links, emoji and punctuation are copied, except those that this gold changes."""
        pairs = {pair for example in examples for pair in example.pairs()}
        self.unprotected = {s for s, target in pairs if s != target and is_protected(s)}

    def tune(self, dev: Sequence[Example], tick: Tick = lambda done: None) -> None:
        """Set the weights by MERT, then fit the probabilities."""
        pairs = Counter(self.tuning_pairs(dev))
        sources = list(dict.fromkeys(source for source, _ in pairs))
        passes = count()

        def next_pass() -> Tick:
            finished = next(passes)
            return lambda done: tick((finished + done) / (mert.ITERATIONS + 2))

        def decode(weights: mert.Features) -> mert.Lists:
            ranked = dict(zip(sources, self.rank(sources, weights, next_pass()), strict=True))
            return [
                [(o.features, times * self.loss(o.target, gold)) for o in ranked[source]]
                for (source, gold), times in pairs.items()
                if ranked[source]
            ]

        if len(self.features) > 1:
            self.weights = mert.tune(decode, self.features)
        messages = [[source for source, _ in example.pairs()] for example in dev]
        cases = []
        for example, choices in zip(dev, self.choose(messages, False, next_pass()), strict=True):
            for (source, gold), (_, _, scores) in zip(example.pairs(), choices, strict=True):
                if scores and self._decodes(source):
                    rank = list(scores).index(gold) if gold in scores else None
                    cases.append((list(scores.values()), rank))
        self.calibration = calibrate(cases)
        self.tuning_units = sum(map(len, messages))

    def suggest(self, messages: Messages, *, merges: bool = True) -> list[list[Suggestion]]:
        chosen = self.choose(messages, merges, lambda done: None)
        return [
            [self._suggestion(tokens, choice) for choice in choices]
            for tokens, choices in zip(messages, chosen, strict=True)
        ]

    def settings(self) -> dict[str, Any]:
        weights = zip(self.features, self.weights, strict=True)
        return {
            "weights": {feature.name: round(weight, 4) for feature, weight in weights},
            "tuning_units": self.tuning_units,
        }

    def files(self) -> dict[str, bytes]:
        tuning = {
            "weights": self.weights,
            "calibration": astuple(self.calibration),
            "units": self.tuning_units,
            "unprotected": sorted(self.unprotected),
        }
        return {"tuning.json": to_json(tuning)}

    def restore_tuning(self, files: Mapping[str, bytes]) -> None:
        tuning = json.loads(files["tuning.json"])
        numbers = [*tuning["weights"], *tuning["calibration"]]
        if len(tuning["weights"]) != len(self.features) or not all(map(math.isfinite, numbers)):
            raise ValueError("the weights do not match the features")
        self.weights = tuple(tuning["weights"])
        self.calibration = Calibration(*tuning["calibration"])
        self.tuning_units = int(tuning["units"])
        self.unprotected = set(tuning["unprotected"])

    def is_copied(self, source: str) -> bool:
        return is_protected(source) and source not in self.unprotected

    def _decodes(self, source: str) -> bool:
        return 0 < len(source) <= MAX_LENGTH and not self.is_copied(source)

    def _suggestion(self, tokens: Sequence[str], choice: Choice) -> Suggestion:
        start, end, scores = choice
        source = " ".join(tokens[start:end])
        if self.is_copied(source):
            return Suggestion(start, end, (Candidate(source, COPY_CONFIDENCE),))
        if not scores:
            return Suggestion(start, end, (Candidate(source, FORCED_COPY_CONFIDENCE),))
        probabilities = self.calibration.probabilities(list(scores.values()))
        candidates = tuple(map(Candidate, scores, probabilities[:MAX_CANDIDATES]))
        if end - start == 1:
            return Suggestion(start, end, candidates)
        alone = enumerate(self.suggest([tokens[start:end]], merges=False)[0], start)
        parts = tuple(Suggestion(index, index + 1, part.candidates) for index, part in alone)
        return Suggestion(start, end, candidates, parts)
