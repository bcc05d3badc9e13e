"""A corpus as records for the writers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.errors import Refusal
from annotation.formats.records import Header, Kind, MessageRecord, UnitRecord
from annotation.models import Capacity, Corpus, Message, Revision, State, Version

BATCH = 1000


@dataclass(frozen=True, slots=True)
class Selection:
    """Gold, or with `person` (a user name) that person's finished versions."""

    person: str = ""
    split: str = ""
    documents: Sequence[int] = ()
    emoji: str = ""
    drop_links: bool = False


def _revisions(corpus: Corpus, selection: Selection, reader: User | None) -> QuerySet[Revision]:
    revisions = Revision.objects.filter(
        state=State.FINISHED, message__corpus=corpus, message__document__state="ready"
    )
    if selection.person:
        revisions = revisions.filter(
            version__author__username=selection.person, capacity=Capacity.ANNOTATOR
        )
        if reader and reader.username != selection.person:
            # The reader may yet be the second annotator, and must not see the first one's answer.
            second = Version.objects.filter(
                message=OuterRef("message"), capacity=Capacity.ANNOTATOR
            )
            second = second.exclude(author=OuterRef("author")).exclude(state=State.DRAFT)
            revisions = revisions.filter(Q(message__passage__annotators=1) | Exists(second))
    else:
        revisions = revisions.filter(gold__corpus=corpus)
    if selection.split:
        revisions = revisions.filter(message__passage__split=selection.split)
    if selection.documents:
        revisions = revisions.filter(message__document__in=selection.documents)
    return revisions


def require_exportable(corpus: Corpus, selection: Selection, reader: User | None) -> None:
    if not _revisions(corpus, selection, reader).exists():
        raise Refusal("There is nothing to export: no message in this selection is finished.")


def snapshot(corpus: Corpus, selection: Selection, reader: User | None) -> list[int]:
    """The revisions to export, in the order of the text. They never change, whoever is typing."""
    ordered = _revisions(corpus, selection, reader).order_by("message__document", "message")
    return list(ordered.values_list("pk", flat=True))


def records(revision_ids: Sequence[int]) -> Iterator[MessageRecord]:
    for start in range(0, len(revision_ids), BATCH):
        ids = revision_ids[start : start + BATCH]
        found = Revision.objects.select_related("message__document").in_bulk(ids)
        for revision in filter(None, map(found.get, ids)):
            yield message_record(revision.message, unit_records(revision), revision.language)


def unit_records(revision: Revision) -> tuple[UnitRecord, ...]:
    return tuple(UnitRecord(u.start, u.end, u.target, u.provenance, u.by) for u in revision.units)


def message_record(
    message: Message, units: tuple[UnitRecord, ...] = (), language: str = ""
) -> MessageRecord:
    return MessageRecord(
        text=message.text,
        spans=tuple(map(tuple, message.spans)),
        units=units,
        speaker=message.speaker,
        time=datetime.fromisoformat(message.time) if message.time else None,
        kind=Kind(message.kind),
        language=language or message.language,
        document=message.document.name,
        metadata=message.metadata,
    )


def header(corpus: Corpus) -> Header:
    return Header(title=corpus.name, language=corpus.language, guidelines=corpus.guidelines)
