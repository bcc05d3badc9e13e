"""An occurrence in its context, as the pages that list occurrences show it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import OuterRef, Q, QuerySet

from annotation.models import Gold, Message, State, Unit

CONTEXT_WORDS = 10


class Place(NamedTuple):
    """The tokens `start` to `end - 1` of a message."""

    message: int
    start: int
    end: int


class Piece(NamedTuple):
    """A stretch of a message, as written or as normalized."""

    start: int
    end: int
    text: str
    state: str = "undecided"
    revision: int | None = None


@dataclass(frozen=True, slots=True)
class Line:
    """`left` and `right` are the context. `original` and `normalization` span whole units."""

    message: int
    token: int
    passage: int
    document: str
    speaker: str
    left: str
    match: str
    right: str
    original: str
    normalization: str | None
    state: str
    revision: int | None
    """The revision that decided it."""


def _visible_units(person_id: int) -> QuerySet[Unit]:
    # Not `seen_by`: for given messages, a test of the corpus only misleads the query planner.
    return Unit.objects.filter(Q(owner=None) | Q(owner=person_id))


def deciding_units(person_id: int) -> QuerySet[Unit]:
    """For a query on tokens: the decided unit that covers the token."""
    at = OuterRef("position")
    return _visible_units(person_id).filter(message=OuterRef("message"), start__lte=at, end__gt=at)


def written(ids: Collection[int]) -> dict[int, list[Piece]]:
    """The tokens of these messages."""
    rows = Message.objects.filter(pk__in=ids).values_list("pk", "text", "spans")
    return {
        pk: [Piece(at, at + 1, text[start:end]) for at, (start, end) in enumerate(spans)]
        for pk, text, spans in rows
    }


def normalized(tokens: dict[int, list[Piece]], person_id: int) -> dict[int, list[Piece]]:
    """The same messages with each decided unit in place of its tokens."""
    units = _visible_units(person_id).filter(message__in=list(tokens))
    decided: dict[int, list[Piece]] = defaultdict(list)
    rows = units.values_list("message", "start", "end", "target", "gold", "revision")
    for message, start, end, target, gold, revision in rows.order_by("-message", "-start"):
        decided[message].append(Piece(start, end, target, "gold" if gold else "decided", revision))
    messages = {pk: list(pieces) for pk, pieces in tokens.items()}
    for pk, pieces in decided.items():
        for piece in pieces:
            messages[pk][piece.start : piece.end] = [piece]
    return messages


def around(pieces: Sequence[Piece], start: int, end: int) -> tuple[list[Piece], ...]:
    """The pieces before these tokens, those that touch them, and those after them."""
    before = [piece for piece in pieces if piece.end <= start]
    after = [piece for piece in pieces if piece.start >= end]
    return before, list(pieces[len(before) : len(pieces) - len(after)]), after


def joined(pieces: Sequence[Piece]) -> str:
    return " ".join(piece.text for piece in pieces if piece.text)


def lines(places: Sequence[Place], person_id: int, *, normalize: bool = False) -> list[Line]:
    """A line for each place; `normalize` puts decided units into the line itself."""
    tokens = written({place.message for place in places})
    units = normalized(tokens, person_id)
    messages = Message.objects.filter(pk__in=list(tokens))
    facts = {pk: rest for pk, *rest in messages.values_list("pk", *_FACTS)}
    excluded = Gold.objects.filter(pk__in=list(tokens), state=State.EXCLUDED)
    excluded_ids = set(excluded.values_list("pk", flat=True))
    found = []
    for message, start, end in places:
        before, match, after = around((units if normalize else tokens)[message], start, end)
        _, covering, _ = around(units[message], start, end)
        state = "undecided" if any(p.state == "undecided" for p in covering) else covering[0].state
        passage, document, speaker = facts[message]
        line = Line(
            message=message,
            token=start,
            passage=passage,
            document=document,
            speaker=speaker,
            left=joined(before[-CONTEXT_WORDS:]),
            match=joined(match),
            right=joined(after[:CONTEXT_WORDS]),
            original=joined(tokens[message][covering[0].start : covering[-1].end]),
            normalization=None if state == "undecided" else joined(covering),
            state="excluded" if message in excluded_ids else state,
            revision=covering[0].revision,
        )
        found.append(line)
    return found


_FACTS = "passage", "document__name", "speaker"
