"""Decides many occurrences of a word at once, as one changeset."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction

from annotation.errors import Refusal
from annotation.models import (
    Capacity,
    Changeset,
    Corpus,
    Message,
    Provenance,
    Revision,
    State,
    StoredUnit,
)
from annotation.models.stored_units import undecided
from annotation.selectors.open_words import open_messages
from annotation.selectors.proposals import Machine, stored_suggestions
from annotation.selectors.standings import standings
from annotation.services import saving, suggesting

# Memory answers at once, so nobody should wait long for a model.
ASK_SECONDS = 4


@dataclass(frozen=True, slots=True)
class Decision:
    """`suggested`, `confidence` and `model` are what was on screen."""

    message: int
    token: int
    base_revision: int | None
    target: str
    suggested: str | None = None
    confidence: float | None = None
    model: int | None = None


class Taken(Refusal):
    """A line has been decided, or has become someone else's work, since it was shown."""


def machine_suggestions(
    corpus: Corpus, messages: Collection[Message], *, ask: bool
) -> tuple[dict[int, Machine], bool]:
    """The best suggestions to be had, and whether the live model is missing from some."""
    machine = stored_suggestions(corpus, messages)
    model = corpus.live_model
    if model is None:
        return machine, False
    stale = [m for m in messages if m.pk not in machine or machine[m.pk][0] != model.number]
    if stale and ask:
        with suppress(Refusal):
            answers = suggesting.ask(model, [m.tokens for m in stale], seconds=ASK_SECONDS)
            fresh = {m.pk: (model.number, units) for m, units in zip(stale, answers, strict=True)}
            return machine | fresh, False
    return machine, bool(stale)


@transaction.atomic
def decide(
    corpus: Corpus,
    person: User,
    request_id: UUID,
    decisions: Sequence[Decision],
    active_ms: int = 0,
) -> list[Revision]:
    """All or none. The messages stay drafts: only reading a whole message finishes it."""
    messages = saving.lock_messages(corpus, {decision.message for decision in decisions})
    shown = {
        pk: standing.shown_to(person.pk, Capacity.ANNOTATOR)
        for pk, standing in standings(messages.values()).items()
    }
    repeated = Changeset.objects.filter(request_id=request_id).exists()
    if not repeated:
        still_open = open_messages(corpus, person).filter(pk__in=list(messages)).count()
        if still_open < len(messages):
            raise Taken("Some of these lines are done, blind or someone else's work.")
    edits = []
    for pk, message in messages.items():
        base = shown[pk]
        units = {u.value: u for u in (base.units if base else undecided(message.token_count))}
        for decision in () if repeated else (d for d in decisions if d.message == pk):
            _apply(decision, base, units)
        edits.append(
            saving.Edit(
                message_id=pk,
                base_revision=base.pk if base else None,
                units=tuple(units.values()),
                state=State.DRAFT,
                author=person,
                language=base.language if base else "",
                active_ms=active_ms // len(messages),
            )
        )
    return saving.save(corpus, person, request_id, edits, Changeset.Kind.BULK)


def _apply(
    decision: Decision, base: Revision | None, units: dict[tuple[int, int, str | None], StoredUnit]
) -> None:
    if decision.base_revision != (base and base.pk):
        raise Taken("Some of these lines were changed elsewhere in the meantime.")
    place = decision.token, decision.token + 1, None
    if place not in units or units[place].target is not None:
        raise Refusal(f"Token {decision.token} is not an undecided unit of its message.")
    units[place] = StoredUnit(
        start=decision.token,
        end=decision.token + 1,
        target=decision.target,
        provenance=Provenance.BULK,
        suggested=decision.suggested,
        confidence=decision.confidence,
        model=decision.model,
    )
