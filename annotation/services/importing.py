"""Writes one file's records as hidden documents, a chunk at a time."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from django.db import models

from annotation.errors import Refusal
from annotation.formats.records import MessageRecord, UnitRecord
from annotation.models import (
    Capacity,
    Changeset,
    Corpus,
    Document,
    Job,
    Message,
    Passage,
    Provenance,
    Split,
    State,
    StoredUnit,
    Suggestion,
)
from annotation.services import passages, saving
from annotation.services.bulk import insert_rows
from annotation.services.word_index import index_messages
from engine.core import suggestions

# Files seldom say how sure their normalizer was; this is low enough for the editor to stop.
UNSTATED_CONFIDENCE = 0.5


class Mode(models.TextChoices):
    """What the normalizations in a file become. Units marked as machine output are never gold."""

    GOLD = "gold", "Gold"
    SUGGESTION = "suggestion", "Suggestions"
    RAW = "raw", "Nothing: import the text alone"


def unseen_digest(corpus: Corpus, name: str, path: Path) -> str:
    """The file's SHA-256. A file that the corpus already holds is refused."""
    with path.open("rb") as content:
        digest = hashlib.file_digest(content, "sha256").hexdigest()
    twin = corpus.documents.filter(digest=digest).filter(
        models.Q(state=Document.State.READY) | models.Q(job__state__in=Job.ACTIVE)
    )
    if document := twin.first():
        raise Refusal(f"{name} is already in this corpus, as “{document.name}”.")
    return digest


@dataclass
class FileImport:
    job: Job
    corpus: Corpus
    title: str
    digest: str
    format: str
    mode: Mode
    split: str
    gold_messages: int = 0
    documents: list[Document] = field(default_factory=list)
    _name: str | None = None
    _passages: int = 0
    _messages: int = 0
    _changeset: Changeset | None = None
    _speakers: defaultdict[int, set[str]] = field(default_factory=lambda: defaultdict(set))

    def write(self, chunk: Sequence[list[MessageRecord]]) -> None:
        """Store some passages, inside the caller's transaction."""
        touched = max(len(self.documents) - 1, 0)
        rows: list[Passage] = []
        messages: list[Message] = []
        for records in chunk:
            rows.append(self._passage(records))
            messages.extend(self._message(rows[-1], record) for record in records)
        Passage.objects.bulk_create(rows)
        for message in messages:
            message.passage = message.passage  # Takes over the id that it has just got.
        _insert(messages, rows)
        Document.objects.bulk_update(self.documents[touched:], ["message_count", "token_count"])
        index_messages(self.corpus, messages)
        all_records = (record for records in chunk for record in records)
        pairs = [(m, r) for m, r in zip(messages, all_records, strict=True) if m.token_count]
        self._store_gold([(m, r) for m, r in pairs if any(map(self._is_gold, r.units))])
        Suggestion.objects.bulk_create(
            Suggestion(message=message, units=_suggested(record))
            for message, record in pairs
            if any(map(self._is_suggestion, record.units))
        )

    def close(self) -> None:
        for document in self.documents:
            document.speakers = sorted(self._speakers[document.pk] - {""})
        Document.objects.bulk_update(self.documents, ["speakers"], batch_size=200)

    def _is_gold(self, unit: UnitRecord) -> bool:
        return self.mode == Mode.GOLD and unit.target is not None and not unit.machine

    def _is_suggestion(self, unit: UnitRecord) -> bool:
        return self.mode != Mode.RAW and unit.target is not None and not self._is_gold(unit)

    def _passage(self, records: list[MessageRecord]) -> Passage:
        # A file's opening passage is where people start: it must suggest, and it must teach.
        opening = not self.documents
        if records[0].document != self._name:
            self._begin_document(records[0].document)
        document = self.documents[-1]
        counts = [count for record in records if (count := passages.token_count(record))]
        document.message_count += len(counts)
        document.token_count += sum(counts)
        split, blind, double, draw = passages.draws(records)
        fresh = not any(self._is_gold(unit) for record in records for unit in record.units)
        self._passages += 1
        return Passage(
            corpus=self.corpus,
            document=document,
            position=self._passages - 1,
            split=self.split or (Split.TRAIN if opening else passages.split_for(split)),
            draw=draw,
            blind=fresh and not opening and blind < self.corpus.blind_share,
            annotators=2 if fresh and double < self.corpus.double_share else 1,
            message_count=len(counts),
            token_count=sum(counts),
        )

    def _begin_document(self, name: str) -> None:
        self._name, self._passages, self._messages = name, 0, 0
        self.documents.append(
            self.corpus.documents.create(
                name=name or self._free_title(),
                job=self.job,
                digest=self.digest,
                format=self.format,
            )
        )

    def _free_title(self) -> str:
        """Chats that begin on the same day have the same title, and people must tell them apart."""
        alike = self.corpus.documents.filter(name__startswith=self.title)
        taken = set(alike.values_list("name", flat=True))
        numbered = (f"{self.title} ({number})" for number in range(2, len(taken) + 2))
        return next(title for title in (self.title, *numbered) if title not in taken)

    def _message(self, passage: Passage, record: MessageRecord) -> Message:
        count = passages.token_count(record)
        self._messages += 1
        self._speakers[passage.document_id].add(record.speaker)
        return Message(
            corpus_id=self.corpus.pk,
            document_id=passage.document_id,
            passage=passage,
            position=self._messages - 1,
            text=record.text,
            spans=record.spans if count else (),
            token_count=count,
            speaker=record.speaker,
            time=record.time.isoformat() if record.time else "",
            kind=str(record.kind),
            language=record.language[:35],
            metadata=dict(record.metadata),
        )

    def _store_gold(self, pairs: list[tuple[Message, MessageRecord]]) -> None:
        if not pairs:
            return
        self._changeset = self._changeset or self.corpus.changesets.create(
            author=self.job.requested_by, kind=Changeset.Kind.IMPORT, description=self.title
        )
        edits = []
        for message, record in pairs:
            units = tuple(
                StoredUnit(u.start, u.end, u.target, Provenance.IMPORTED.value, u.resp)
                if self._is_gold(u)
                else StoredUnit(u.start, u.end)
                for u in record.units
            )
            finished = all(unit.target is not None for unit in units)
            self.gold_messages += finished
            state = State.FINISHED if finished else State.DRAFT
            edits.append(saving.Edit(message.pk, None, units, state, None, Capacity.IMPORT))
        saving.append(self._changeset, edits, {message.pk: message for message, _ in pairs})


def _insert(messages: list[Message], into: list[Passage]) -> None:
    """As `bulk_create`, without compiling SQL for every value."""
    columns = [column for column in Message._meta.concrete_fields if not column.primary_key]
    values = ([c.get_prep_value(getattr(m, c.attname)) for c in columns] for m in messages)
    insert_rows(Message, [column.attname for column in columns], values)
    ids = Message.objects.filter(passage__in=into).order_by("pk").values_list("pk", flat=True)
    for message, pk in zip(messages, ids, strict=True):
        message.pk = pk


def _suggested(record: MessageRecord) -> list[suggestions.Suggestion]:
    def candidate(unit: UnitRecord) -> suggestions.Candidate:
        if unit.target is None:
            return suggestions.Candidate(record.source(unit), 0)
        stated = unit.confidence is not None
        return suggestions.Candidate(
            unit.target, (unit.confidence or 0) if stated else UNSTATED_CONFIDENCE
        )

    return [suggestions.Suggestion(u.start, u.end, (candidate(u),)) for u in record.units]
