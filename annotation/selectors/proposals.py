"""Turns a model's output, recent decisions and rulings into what the editor proposes."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Literal, TypedDict

from django.db.models import F

from annotation.models import Corpus, Message, Ruling, word_key
from annotation.models import Suggestion as SuggestionRow
from annotation.selectors.readings import Readings, readings
from engine.core.live_memory import with_recent
from engine.core.suggestions import Candidate, Suggestion
from engine.core.tokenizer import is_protected

SHOWN = 5
"""One for each of the keys 1 to 5."""
UNKNOWN = 0.5
"""The probability that a word about which nothing is known stays as it is."""

Doubt = Literal["", "ruling", "correction", "unseen", "readings", "unsure"]


class Choice(TypedDict):
    target: str
    probability: float
    gold: int


class RulingShown(TypedDict):
    target: str
    reason: str


class Proposal(TypedDict):
    start: int
    end: int
    candidates: list[Choice]
    doubt: Doubt
    merge: bool
    """The model proposes to merge these tokens."""
    remembered: bool
    """A recent decision, not the model, put the first candidate in front."""
    ruling: RulingShown | None
    model: int | None


Machine = tuple[int | None, Sequence[Suggestion]]
"""A model's number, or None for an imported file, and its suggestions for one message."""


def stored_suggestions(corpus: Corpus, messages: Collection[Message]) -> dict[int, Machine]:
    """By message id: the live model's, else the imported ones, else the newest other model's."""
    rows = SuggestionRow.objects.filter(message__in=messages).annotate(number=F("model__number"))
    best_last = sorted(
        rows.values_list("message", "model", "number", "units"),
        key=lambda row: (row[1] == corpus.live_model_id, row[1] is None, row[2] or 0),
    )
    return {message: (number, units) for message, _, number, units in best_last}


def proposals(
    corpus: Corpus,
    person_id: int,
    messages: Collection[Message],
    machine: Mapping[int, Machine],
    only: Collection[str] | None = None,
) -> dict[int, list[Proposal]]:
    """By message id, for each token and each proposed merge, or `only` for some `word_key`s."""
    spans = {
        message.pk: [
            (source, span)
            for source, span in _spans(message, machine.get(message.pk, (None, ()))[1])
            if only is None or word_key(source) in only
        ]
        for message in messages
    }
    proposer = Proposer(corpus, person_id, (s for found in spans.values() for s, _ in found))
    return {
        pk: [proposer.propose(*item, machine.get(pk, (None,))[0]) for item in found]
        for pk, found in spans.items()
    }


def _spans(message: Message, suggested: Sequence[Suggestion]) -> Iterator[tuple[str, Suggestion]]:
    tokens = message.tokens
    spans = {(at, at + 1): Suggestion(at, at + 1, ()) for at in range(len(tokens))}
    spans |= {(s.start, s.end): s for whole in suggested for s in (whole, *whole.parts)}
    return ((" ".join(tokens[start:end]), span) for (start, end), span in spans.items())


class Proposer:
    """Proposes for the given sources, about which it reads everything at once."""

    def __init__(self, corpus: Corpus, person_id: int, sources: Iterable[str]) -> None:
        keys = {word_key(source) for source in sources if not is_protected(source)}
        self.threshold = corpus.doubt_threshold
        self.readings = readings(corpus, person_id, keys)
        self.rulings = {r.source_key: r for r in corpus.rulings.filter(source_key__in=keys)}

    def propose(self, source: str, suggestion: Suggestion, model: int | None) -> Proposal:
        """A suggestion without candidates falls back on memory, and then on the original."""
        known, ruling = Readings(), None
        first: Sequence[Candidate] = (Candidate(source, 1),)
        if not is_protected(source):
            known, ruling = self.readings[word_key(source)], self.rulings.get(word_key(source))
            first = suggestion.candidates or _looked_up(source, known)
        ranked = with_recent(source, first, known.recent, known.learned)
        remembered = ranked[0].target != first[0].target
        doubt = self._doubt(ranked[0], known, remembered)
        if ruling:
            doubt = "" if word_key(ruling.target) == word_key(ranked[0].target) else "ruling"
            ranked = _led_by(ruling, ranked)
        return {
            "start": suggestion.start,
            "end": suggestion.end,
            "candidates": _choices(ranked, known),
            "doubt": doubt,
            "merge": suggestion.end - suggestion.start > 1,
            "remembered": remembered,
            "ruling": {"target": ruling.target, "reason": ruling.reason} if ruling else None,
            "model": model if suggestion.candidates else None,
        }

    def _doubt(self, leader: Candidate, known: Readings, remembered: bool) -> Doubt:
        if leader.probability >= self.threshold:
            return ""
        if remembered:
            return "correction"
        targets = {*known.learned, *(target for _, target in known.recent)}
        return "readings" if len(targets) > 1 else "unsure" if targets else "unseen"


def _looked_up(source: str, known: Readings) -> list[Candidate]:
    total = known.learned.total() + UNKNOWN
    return [
        # Counts ignore letter case, so a word that stays as it is keeps its own.
        Candidate(source if target == word_key(source) else target, count / total)
        for target, count in known.learned.most_common(SHOWN)
    ] or [Candidate(source, UNKNOWN)]


def _led_by(ruling: Ruling, ranked: Sequence[Candidate]) -> tuple[Candidate, ...]:
    """A ruling holds in any letter case, so the model may still capitalize it."""
    agreeing = (c for c in ranked if word_key(c.target) == word_key(ruling.target))
    leader = next(agreeing, Candidate(ruling.target, 0))
    return leader, *(candidate for candidate in ranked if candidate is not leader)


def _choices(ranked: Sequence[Candidate], known: Readings) -> list[Choice]:
    probabilities: dict[str, float] = {}
    for candidate in (*ranked, *(Candidate(t, 0) for t, _ in known.gold.most_common(SHOWN))):
        probabilities.setdefault(candidate.target, candidate.probability)
    return [
        {"target": target, "probability": round(probability, 4), "gold": known.gold[target]}
        for target, probability in list(probabilities.items())[:SHOWN]
    ]
