"""The hybrid as a model: suggests for new messages, and goes to and from a folder."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

from engine.core.suggestions import Suggestion
from engine.folder import to_json
from engine.folds import FOLDS
from engine.hybrid import context, shortlists
from engine.hybrid.context import Context
from engine.hybrid.decisions import Candidates, decide
from engine.hybrid.edits import Alphabet
from engine.hybrid.features import describe
from engine.hybrid.fitting import Parts, fit_parts
from engine.hybrid.lexicon import Lexicon
from engine.hybrid.proposer import Proposer, Shared
from engine.hybrid.ranker import Ranker
from engine.hybrid.shortlists import Shortlist, Shortlists
from engine.memory import Memory
from engine.model import Messages, Model
from engine.neural.ensemble import Ensemble
from engine.neural.training import one_thread, seeded
from engine.neural.transducer import Transducer
from engine.neural.weights import load_weights, weights_to_bytes
from engine.training import Training

BATCH_TOKENS = 10_000
BATCH_SOURCES = 4_000
CACHED_SOURCES = 100_000


class Hybrid(Model):
    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self._cache: dict[str, Shortlist] = {}

    @classmethod
    def train(cls, training: Training) -> Self:
        with one_thread():
            parts, held_out = fit_parts(training)
        model = cls(parts)
        model.held_out = held_out
        return model

    def suggest(self, messages: Messages, *, merges: bool = True) -> list[list[Suggestion]]:
        suggestions = []
        with one_thread():
            lists = self._shortlists(messages)
            for batch in _batches(messages):
                for message in self._decide(batch, lists):
                    suggestions.append([Suggestion(i, i + 1, c) for i, c in enumerate(message)])
        return suggestions

    def _shortlists(self, messages: Messages) -> Shortlists:
        if len(self._cache) > CACHED_SOURCES:
            self._cache = {}
        cache, proposer = self._cache, self.parts.proposer
        sources = dict.fromkeys(source for message in messages for source in message)
        new = sorted((source for source in sources if source not in cache), key=len)
        for start in range(0, len(new), BATCH_SOURCES):
            proposals = proposer.propose(new[start : start + BATCH_SOURCES])
            rows = describe(proposals, proposer)
            cache.update(shortlists.shorten(proposals, rows, self.parts.first_pass.scores(rows)))
        return cache

    def _decide(self, messages: Messages, lists: Shortlists) -> list[list[Candidates]]:
        listed = [[lists[source] for source in message] for message in messages]
        if not any(listed):
            return [[] for _ in messages]
        rows = self.parts.context.describe(listed)
        return decide(listed, rows, self.parts.second_pass.scores(rows))

    def files(self) -> dict[str, bytes]:
        proposer = self.parts.proposer
        shared = proposer.shared
        members = proposer.search.ensemble.members
        characters = {
            "characters": list(shared.alphabet.characters),
            "chunks": list(shared.alphabet.chunks),
            "writes_sharp_s": shared.writes_sharp_s,
            "changes_case": shared.changes_case,
            "spellings": proposer.spellings,
        }
        return {
            "memory.json": proposer.memory.to_bytes(),
            "characters.json": to_json(characters),
            "first-pass.safetensors": weights_to_bytes(self.parts.first_pass),
            "second-pass.safetensors": weights_to_bytes(self.parts.second_pass),
            **{f"member-{k}.safetensors": weights_to_bytes(m) for k, m in enumerate(members)},
            **shared.lexicon.files(),
            **self.parts.context.files(),
        }

    @classmethod
    def restore(cls, files: Mapping[str, bytes], manifest: Mapping[str, Any]) -> Self:
        stored = json.loads(files["characters.json"])
        alphabet = Alphabet(stored["characters"], stored["chunks"])
        shared = Shared(
            Lexicon.restore(files), alphabet, stored["writes_sharp_s"], stored["changes_case"]
        )
        with seeded(0), one_thread():
            members = [Transducer(*alphabet.sizes) for _ in range(FOLDS)]
            for k, member in enumerate(members):
                load_weights(member, files[f"member-{k}.safetensors"])
            ensemble = Ensemble(members)
        memory = Memory.from_bytes(files["memory.json"])
        return cls(
            Parts(
                Proposer(shared, memory, stored["spellings"], ensemble),
                Context.restore(files),
                Ranker.restore(files["first-pass.safetensors"], shortlists.RECIPE),
                Ranker.restore(files["second-pass.safetensors"], context.RECIPE),
            )
        )


def _batches(messages: Messages) -> Iterator[Sequence[Sequence[str]]]:
    start = tokens = 0
    for end, message in enumerate(messages, 1):
        tokens += len(message)
        if tokens >= BATCH_TOKENS or end == len(messages):
            yield messages[start:end]
            start, tokens = end, 0
