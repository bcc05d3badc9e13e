"""The hybrid as a model: two passes over each message, then its merges."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import islice
from typing import Any, Self

from engine.core.suggestions import Candidate, Suggestion
from engine.folds import FOLDS
from engine.hybrid import context, decisions, joint, search, shortlists
from engine.hybrid.cloze import judge
from engine.hybrid.clues import Clues
from engine.hybrid.context_features import describe_in_context
from engine.hybrid.features import describe
from engine.hybrid.fitting import CLOZES, ENSEMBLE, fit_parts
from engine.hybrid.merges import Span
from engine.hybrid.parts import Parts
from engine.hybrid.ranker import Ranker
from engine.hybrid.readings import Readings
from engine.hybrid.shortlists import Shortlist
from engine.model import Messages, Model
from engine.neural.training import one_thread
from engine.training import Training

BATCH_TOKENS = 5_000
BATCH_SOURCES = 2_000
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

    @classmethod
    def restore(cls, files: Mapping[str, bytes], manifest: Mapping[str, Any]) -> Self:
        with one_thread():
            return cls(Parts.restore(files))

    def files(self) -> dict[str, bytes]:
        return self.parts.files()

    def settings(self) -> dict[str, Any]:
        shared = self.parts.proposer.shared
        return {
            "folds": FOLDS,
            "ensemble": ENSEMBLE,
            "clozes": CLOZES,
            "beam": search.BEAM,
            "joint_order": joint.ORDER,
            "word_order": context.WORD_ORDER,
            "first_pass": asdict(shortlists.RECIPE),
            "second_pass": asdict(decisions.RECIPE),
            "built_in_frequencies": len(shared.lexicon.frequency.entries),
            "built_in_forms": len(shared.lexicon.lower.entries)
            + len(shared.lexicon.capital.entries),
            "proposes_merges": self.parts.merger is not None,
        }

    def suggest(self, messages: Messages, *, merges: bool = True) -> list[list[Suggestion]]:
        suggestions = []
        with one_thread():
            for listed in _batches(self._first_pass(messages)):
                singles = self._second_pass(listed)
                if merges and self.parts.merger:
                    singles = self._with_merges(listed, singles, self.parts.merger)
                suggestions += singles
        return suggestions

    def _first_pass(self, messages: Messages) -> list[list[Shortlist]]:
        if len(self._cache) > CACHED_SOURCES:
            self._cache = {}
        cache, proposer = self._cache, self.parts.proposer
        sources = dict.fromkeys(source for message in messages for source in message)
        new = sorted((source for source in sources if source not in cache), key=len)
        for start in range(0, len(new), BATCH_SOURCES):
            proposals = proposer.propose(new[start : start + BATCH_SOURCES])
            rows = describe(proposals, proposer)
            cache.update(shortlists.shorten(proposals, rows, self.parts.first_pass.scores(rows)))
        return [[cache[source] for source in message] for message in messages]

    def _second_pass(self, listed: Sequence[Sequence[Shortlist]]) -> list[list[Suggestion]]:
        if not any(listed):
            return [[] for _ in listed]
        readings, lexicon = Readings(listed), self.parts.proposer.shared.lexicon
        judged = judge(self.parts.clozes, Clues.of(readings, lexicon))
        rows = describe_in_context(readings, judged, self.parts.context, lexicon)
        decided = decisions.decide(listed, rows, self.parts.second_pass.scores(rows))
        return [[Suggestion(i, i + 1, c) for i, c in enumerate(message)] for message in decided]

    def _with_merges(
        self, listed: Sequence[Sequence[Shortlist]], singles: list[list[Suggestion]], merger: Ranker
    ) -> list[list[Suggestion]]:
        """Normalize again, with their likely runs as units, the messages that have any."""
        rows = self.parts.merges.describe(listed, self.parts.proposer)
        probabilities = iter(rows.probabilities(merger.scores(rows)).tolist())
        changed, cuts, sources = [], [], []
        for index, message in enumerate(listed):
            tokens = [shortlist.source for shortlist in message]
            pairs = list(islice(probabilities, len(tokens[1:])))
            if runs := self.parts.merges.likely(tokens, pairs):
                changed.append(index)
                cuts.append(_cut(len(tokens), runs))
                sources.append([" ".join(tokens[start:end]) for start, end in cuts[-1]])

        again = self._second_pass(self._first_pass(sources))
        for index, cut, suggestions in zip(changed, cuts, again, strict=True):
            singles[index] = [
                suggestion
                for (span, probability), whole in zip(cut.items(), suggestions, strict=True)
                for suggestion in _merged(whole, singles[index][slice(*span)], probability)
            ]
        return singles


def _cut(tokens: int, runs: Mapping[Span, float]) -> dict[Span, float]:
    """The runs and every token outside them, in order."""
    inside = {token for start, end in runs for token in range(start, end)}
    alone = {(token, token + 1): 0.0 for token in range(tokens) if token not in inside}
    return dict(sorted({**alone, **runs}.items()))


def _merged(whole: Suggestion, parts: list[Suggestion], probability: float) -> list[Suggestion]:
    """One unit if that is likelier to be right than its tokens alone."""
    alone = (1 - probability) * sum(part.confidence for part in parts) / len(parts)
    if probability * whole.confidence <= alone:
        return parts
    candidates = tuple(Candidate(c.target, probability * c.probability) for c in whole.candidates)
    return [Suggestion(parts[0].start, parts[-1].end, candidates, tuple(parts))]


def _batches(messages: list[list[Shortlist]]) -> Iterator[list[list[Shortlist]]]:
    start = tokens = 0
    for end, message in enumerate(messages, 1):
        tokens += len(message)
        if tokens >= BATCH_TOKENS or end == len(messages):
            yield messages[start:end]
            start, tokens = end, 0
