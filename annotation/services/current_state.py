"""Derives the queryable current state (Version, Gold, Unit) from revisions."""

from collections.abc import Iterator, Mapping
from typing import Any

from annotation.models import (
    Capacity,
    Gold,
    Message,
    Revision,
    Standing,
    State,
    Unit,
    Version,
    word_key,
)
from annotation.models.fields import escape_nul
from annotation.services.bulk import insert_rows

Row = tuple[Any, ...]


def store_current_state(standings: Mapping[Message, Standing], *, first: bool = False) -> None:
    """`first` says that none of the messages had a version, so that there is nothing to replace."""
    for model, columns, rows in TABLES:
        if not first:
            model._default_manager.filter(message__in=list(standings)).delete()
        insert_rows(model, columns, [row for item in standings.items() for row in rows(*item)])


def _versions(message: Message, standing: Standing) -> Iterator[Row]:
    for revision in standing.versions:
        yield (
            message.pk,
            revision.author_id,
            str(revision.capacity),
            revision.pk,
            str(revision.state),
        )


def _gold(message: Message, standing: Standing) -> Iterator[Row]:
    if gold := standing.gold:
        revision, basis = gold
        place = message.pk, message.corpus_id, message.document_id, message.passage_id
        yield *place, revision.pk, str(revision.state), str(basis), message.token_count


def _units(message: Message, standing: Standing) -> Iterator[Row]:
    indexed: list[tuple[Revision, int | None]]
    if gold := standing.gold:
        indexed = [(gold[0], None)]
    elif standing.annotators == 1:
        latest = standing.shown_to(None, Capacity.ANNOTATOR)
        indexed = [(latest, None)] if latest else []
    else:
        indexed = [(revision, revision.author_id) for revision in standing.annotated]
    tokens = message.tokens
    for revision, owner in indexed:
        if revision.state == State.EXCLUDED:
            continue
        place = message.pk, message.corpus_id, message.document_id, revision.pk, owner, bool(gold)
        for unit in revision.units:
            if unit.target is not None:
                source = " ".join(tokens[unit.start : unit.end])
                texts = source, word_key(source), unit.target, word_key(unit.target)
                yield *place, unit.start, unit.end, *map(escape_nul, texts), str(unit.provenance)


_PLACE = "message_id", "corpus_id", "document_id"
# Each table with its columns, and the rows that it must hold for a message.
TABLES: tuple[tuple[Any, tuple[str, ...], Any], ...] = (
    (Version, ("message_id", "author_id", "capacity", "revision_id", "state"), _versions),
    (Gold, (*_PLACE, "passage_id", "revision_id", "state", "basis", "token_count"), _gold),
    (
        Unit,
        (
            *(*_PLACE, "revision_id", "owner_id", "gold", "start", "end"),
            *("source", "source_key", "target", "target_key", "provenance"),
        ),
        _units,
    ),
)
