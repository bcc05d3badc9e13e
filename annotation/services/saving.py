"""The one write path for annotations: editing, undo, bulk changes, import and curation."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction

from annotation.errors import Refusal
from annotation.formats.privacy import REDACTED
from annotation.models import (
    Capacity,
    Changeset,
    Corpus,
    Message,
    Provenance,
    Revision,
    Standing,
    State,
    StoredUnit,
)
from annotation.selectors.standings import standings
from annotation.services.current_state import store_current_state


@dataclass(frozen=True, slots=True)
class Edit:
    """The whole new state of one version of one message.

    `base_revision` is the id of what `Standing.shown_to` gave for this author and capacity.
    """

    message_id: int
    base_revision: int | None
    units: tuple[StoredUnit, ...]
    state: str
    author: User | None
    capacity: str = Capacity.ANNOTATOR
    language: str = ""
    active_ms: int = 0


class Conflict(Refusal):
    """Someone, or another tab, has saved since the edit's base revision."""

    def __init__(self, message: Message, current: Revision | None) -> None:
        super().__init__("This message was changed elsewhere in the meantime.")
        self.message = message
        self.current = current


@transaction.atomic
def save(
    corpus: Corpus,
    author: User,
    request_id: UUID,
    edits: Sequence[Edit],
    kind: str = Changeset.Kind.EDIT,
    description: str = "",
) -> list[Revision]:
    """Store the edits as one changeset, all or none. A repeated request gets its first answer."""
    messages = lock_messages(corpus, [edit.message_id for edit in edits])
    # Before the conflict check, or a retry after a lost response would conflict with itself.
    if earlier := Changeset.objects.filter(request_id=request_id).first():
        revisions = list(earlier.revisions.order_by("pk"))
        if earlier.author_id != author.pk or {r.message_id for r in revisions} != messages.keys():
            raise Refusal("This request_id was already used for something else.")
        return revisions
    changeset = Changeset.objects.create(
        corpus=corpus, author=author, kind=kind, request_id=request_id, description=description
    )
    return append(changeset, edits, messages)


def lock_messages(corpus: Corpus, ids: Collection[int]) -> dict[int, Message]:
    """Make other writers of these messages wait until the transaction ends.

    SQLite ignores the row lock, but its transactions here begin by taking the write lock.
    """
    rows = Message.objects.of(corpus).filter(pk__in=ids).select_related("passage").order_by("pk")
    messages = {message.pk: message for message in rows.select_for_update(of=["self"])}
    if len(messages) != len(set(ids)):
        raise Refusal("This message is no longer in the corpus.")
    return messages


def append(
    changeset: Changeset, edits: Sequence[Edit], messages: dict[int, Message]
) -> list[Revision]:
    """Add to a changeset, inside the transaction that locked or created the messages."""
    if len({edit.message_id for edit in edits}) != len(edits):
        raise Refusal("One request cannot change a message twice.")
    before = standings([messages[edit.message_id] for edit in edits])
    revisions = Revision.objects.bulk_create(
        _revision(changeset, edit, messages[edit.message_id], before[edit.message_id])
        for edit in edits
    )
    store_current_state(
        {messages[r.message_id]: before[r.message_id].after(r) for r in revisions},
        first=not any(standing.versions for standing in before.values()),
    )
    return revisions


def _revision(changeset: Changeset, edit: Edit, message: Message, standing: Standing) -> Revision:
    base = standing.shown_to(edit.author.pk if edit.author else None, edit.capacity)
    if edit.base_revision != (base and base.pk):
        raise Conflict(message, base)
    _validate(edit, message)
    return Revision(
        changeset=changeset,
        message=message,
        author=edit.author,
        capacity=edit.capacity,
        base=base,
        state=edit.state,
        language=edit.language,
        units=_kept_redacted(_credited(edit, base), message),
        active_ms=edit.active_ms,
    )


def _validate(edit: Edit, message: Message) -> None:
    if not message.token_count:
        raise Refusal("This message has no text to normalize.")
    _validate_cover(edit.units, 0, message.token_count)
    for unit in edit.units:
        if unit.target is None and edit.state == State.FINISHED:
            raise Refusal("A message cannot be finished while a unit is undecided.")
        if unit.target is not None and unit.provenance not in _PROVENANCES:
            raise Refusal("A decided unit needs a provenance.")


_PROVENANCES = frozenset(Provenance.values)


def _validate_cover(units: Sequence[StoredUnit], start: int, end: int) -> None:
    ends = [start, *(unit.end for unit in units)]
    if ends[-1] != end or any(
        not at == u.start < u.end for at, u in zip(ends, units, strict=False)
    ):
        raise Refusal("The units must cover every token of the message once, in order.")
    for unit in units:
        if unit.parts:
            _validate_cover(unit.parts, unit.start, unit.end)


def _credited(edit: Edit, base: Revision | None) -> tuple[StoredUnit, ...]:
    """An unchanged unit keeps its record; one that names nobody is the author's decision."""
    if edit.author is None:
        return edit.units
    unchanged = {unit.value: unit for unit in base.units} if base else {}
    for unit in edit.units:
        # A curator's choice between two answers is a decision, whichever of them was saved last.
        if unit.provenance == Provenance.ADOPTED:
            unchanged.pop(unit.value, None)
    name = edit.author.username
    return tuple(
        unit
        if unit.target is None or unit.by
        else unchanged.get(unit.value, replace(unit, by=name))
        for unit in edit.units
    )


def _kept_redacted(units: tuple[StoredUnit, ...], message: Message) -> tuple[StoredUnit, ...]:
    """A browser that loaded the message before a redaction must not write the word back."""
    if REDACTED not in message.text:
        return units
    tokens = message.tokens

    def guarded(unit: StoredUnit) -> StoredUnit:
        source = " ".join(tokens[unit.start : unit.end])
        if REDACTED not in source:
            return unit
        target = source if unit.target and REDACTED not in unit.target else unit.target
        return replace(unit, target=target, suggested=None, parts=tuple(map(guarded, unit.parts)))

    return tuple(map(guarded, units))
