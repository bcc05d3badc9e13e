"""The two systems that every other must beat: leaving text as it is, and looking it up."""

from collections.abc import Mapping
from typing import Any, Self

from engine.core.suggestions import Candidate, Suggestion
from engine.folds import FOLDS, fold_numbers
from engine.memory import Memory
from engine.model import Messages, Model
from engine.training import Training

MAX_CANDIDATES = 8


class Lookup(Model):
    """Suggests a source's normalizations by their share in the gold, else the source itself."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory

    @classmethod
    def train(cls, training: Training) -> Self:
        examples = training.examples
        folds = list(zip(fold_numbers(examples), examples, strict=True))
        others = [cls(Memory.of(e for f, e in folds if f != fold)) for fold in range(FOLDS)]
        model = cls(Memory.of(examples))
        model.held_out = [
            [Suggestion(u.start, u.end, others[fold].candidates(e.source(u))) for u in e.units]
            for fold, e in folds
        ]
        return model

    @classmethod
    def restore(cls, files: Mapping[str, bytes], manifest: Mapping[str, Any]) -> Self:
        return cls(Memory.from_bytes(files["memory.json"]))

    def files(self) -> dict[str, bytes]:
        return {"memory.json": self.memory.to_bytes()}

    def candidates(self, source: str) -> tuple[Candidate, ...]:
        targets = self.memory.get(source)
        if not targets:
            return (Candidate(source, 0.5),)
        # Half a count is kept back for a normalization that the gold has not shown yet.
        total = targets.total() + 0.5
        return tuple(Candidate(t, n / total) for t, n in targets.most_common(MAX_CANDIDATES))

    def suggest(self, messages: Messages, *, merges: bool = True) -> list[list[Suggestion]]:
        return [
            [Suggestion(i, i + 1, self.candidates(token)) for i, token in enumerate(tokens)]
            for tokens in messages
        ]


class Copy(Lookup):
    """A lookup that remembers nothing."""

    @classmethod
    def train(cls, training: Training) -> Self:
        model = cls(Memory())
        model.held_out = [
            [Suggestion(u.start, u.end, model.candidates(e.source(u))) for u in e.units]
            for e in training.examples
        ]
        return model
