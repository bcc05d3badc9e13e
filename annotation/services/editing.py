"""Saves what the editor sends: one message's units, or a comment on it."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction

from annotation.errors import Refusal
from annotation.models import (
    Capacity,
    Changeset,
    Comment,
    Corpus,
    Message,
    Provenance,
    Revision,
    StoredUnit,
)
from annotation.selectors.editor_panel import readable_revisions
from annotation.services import assignments, saving

NO_REVISION = -1
"""Matches nothing, so that an edit whose predecessor never arrived is a conflict."""
PREDECESSOR_SECONDS = 1
BY_HAND = Provenance.TYPED, Provenance.PICKED, Provenance.ACCEPTED, Provenance.SWEPT


def save_message(
    corpus: Corpus,
    message: Message,
    author: User,
    request_id: UUID,
    edit: saving.Edit,
    *,
    follows: UUID | None = None,
    restores: bool = False,
) -> Revision:
    """Save an edit whose units name nobody.

    It `follows` an earlier request if it was made before that one's revision was known. One that
    `restores` an earlier state gives its units the records that they had then.
    """
    if follows:
        edit = replace(edit, base_revision=_revision_of(follows, message, author))
    sources = list(message.revisions.filter(pk=edit.base_revision)) if edit.base_revision else []
    if restores:
        sources += readable_revisions(message, author)
    records = {
        _anonymous(unit): unit
        for revision in reversed(sources)
        for unit in _with_parts(revision.units)
    }
    curating = edit.capacity == Capacity.CURATOR
    claimable = {*BY_HAND, *([Provenance.ADOPTED] if curating else [])}

    def recorded(unit: StoredUnit, by: str) -> StoredUnit:
        if known := records.get(unit):
            return known
        unit = replace(unit, parts=tuple(recorded(part, author.username) for part in unit.parts))
        if unit.target is None:
            return replace(unit, provenance="", rank=None)
        if any(character in unit.target for character in "\t\n\r"):
            raise Refusal("A normalization cannot hold a tab or a line break.")
        if unit.provenance and unit.provenance not in claimable:
            unit = replace(unit, provenance=Provenance.ACCEPTED.value)
        return replace(unit, by=by)

    # Without a name, the write path keeps the record of a unit whose value did not change.
    edit = replace(edit, units=tuple(recorded(unit, "") for unit in edit.units))
    kind = Changeset.Kind.CURATION if curating else Changeset.Kind.EDIT
    with transaction.atomic():
        (revision,) = saving.save(corpus, author, request_id, [edit], kind)
        if not curating:
            assignments.renew(message.passage, author)
    return revision


def _revision_of(request_id: UUID, message: Message, author: User) -> int:
    """A closing tab sends all that it holds at once, so the request may still be under way."""
    made = message.revisions.filter(changeset__request_id=request_id, author=author)
    deadline = time.monotonic() + PREDECESSOR_SECONDS
    while not (revision := made.first()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return revision.pk if revision else NO_REVISION


def _with_parts(units: Iterable[StoredUnit]) -> Iterator[StoredUnit]:
    for unit in units:
        yield unit
        yield from _with_parts(unit.parts)


def _anonymous(unit: StoredUnit) -> StoredUnit:
    return replace(unit, by="", parts=tuple(map(_anonymous, unit.parts)))


def add_comment(
    message: Message, author: User, request_id: UUID, kind: str, text: str, token: int | None
) -> Comment:
    """A repeated request gets the comment that it made the first time."""
    if token is not None and token >= message.token_count:
        raise Refusal("The message has no such token.")
    values = {"message": message, "author": author, "kind": kind, "text": text, "token": token}
    comment, _ = Comment.objects.get_or_create(request_id=request_id, defaults=values)
    if (comment.message_id, comment.author_id) != (message.pk, author.pk):
        raise Refusal("This request_id was already used for something else.")
    return comment
