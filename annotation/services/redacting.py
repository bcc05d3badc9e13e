"""Replaces words wherever a corpus stores text. It is the one exception to append-only history."""

import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from annotation.formats.privacy import redact, redact_text
from annotation.formats.records import MessageRecord, UnitRecord
from annotation.models import (
    Comment,
    Corpus,
    Dismissal,
    Forecast,
    Message,
    Revision,
    StoredUnit,
    Suggestion,
)
from annotation.selectors.speakers import next_speaker_number
from annotation.selectors.standings import standings
from annotation.services.current_state import store_current_state
from annotation.services.files import scratch_folder, store_file
from annotation.services.saving import lock_messages
from annotation.services.tidying import CHUNK_MESSAGES
from annotation.services.turns import let_others_write
from annotation.services.word_index import index_messages, unindex_messages
from engine.core.units import lookup_key

SCAN_ROWS = 5000


class Redactor:
    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self._stems = [lookup_key(word.split()[0]) for word in words]

    def may_occur_in(self, text: str) -> bool:
        """A quick test that never misses, to run over a whole corpus."""
        key = lookup_key(text)
        return any(stem in key for stem in self._stems)

    def text(self, text: str) -> str:
        for word in self._words if self.may_occur_in(text) else ():
            text = redact_text(text, word)
        return text

    def record(self, record: MessageRecord) -> MessageRecord:
        for word in self._words:
            record = redact(record, word)
        return record


def redact_words(corpus: Corpus, words: Sequence[str], progress: Callable[[float], None]) -> int:
    """Return the number of messages whose text has changed."""
    redactor = Redactor(words)
    speakers = _pseudonyms(corpus, redactor)
    ids = sorted(_candidates(corpus, redactor))
    changed = 0
    for start in range(0, len(ids), CHUNK_MESSAGES // 5):
        progress(start / len(ids))
        with transaction.atomic():
            messages = lock_messages(corpus, ids[start : start + CHUNK_MESSAGES // 5])
            changed += _redact_messages(corpus, list(messages.values()), redactor, speakers)
        let_others_write()
    # Only now, so that an attempt that starts over finds the same pseudonyms.
    _rename_in_documents(corpus, speakers)
    _redact_remarks(corpus, redactor)
    _redact_standard_texts(corpus, redactor)
    return changed


def _pseudonyms(corpus: Corpus, redactor: Redactor) -> dict[str, str]:
    """A speaker gets a pseudonym: with a placeholder, two people would become one."""
    lists = corpus.documents.order_by("pk").values_list("speakers", flat=True)
    named = dict.fromkeys(name for names in lists for name in names if redactor.text(name) != name)
    return {name: f"spk{n}" for n, name in enumerate(named, next_speaker_number(corpus))}


@transaction.atomic
def _rename_in_documents(corpus: Corpus, pseudonyms: dict[str, str]) -> None:
    for document in corpus.documents.all():
        if pseudonyms.keys() & document.speakers:
            document.speakers = sorted(pseudonyms.get(name, name) for name in document.speakers)
            document.save(update_fields=["speakers"])


def _candidates(corpus: Corpus, redactor: Redactor) -> set[int]:
    ids = set(_matches(Message.objects.of(corpus), "pk", ("text", "speaker", "metadata"), redactor))
    for model in (Revision, Suggestion, Forecast):
        rows = model.objects.filter(message__corpus=corpus)
        ids.update(_matches(rows, "message", ("units",), redactor))
    return ids


def _matches(
    rows: QuerySet[Any], key: str, columns: Sequence[str], redactor: Redactor
) -> Iterator[int]:
    """Searched in Python, because SQLite folds the case of ASCII alone."""
    stored = [Cast(column, TextField()) for column in columns]
    for found, *texts in rows.values_list(key, *stored).iterator(SCAN_ROWS):
        if redactor.may_occur_in(" ".join(texts)):
            yield found


def _redact_messages(
    corpus: Corpus, messages: list[Message], redactor: Redactor, speakers: dict[str, str]
) -> int:
    before = {m.pk: MessageRecord(m.text, tuple(m.spans), metadata=m.metadata) for m in messages}
    revisions = list(Revision.objects.filter(message__in=messages))
    for revision in revisions:
        revision.units = _redacted_units(revision.units, before[revision.message_id], redactor)
    Revision.objects.bulk_update(revisions, ["units"], batch_size=100)
    for message in messages:
        record = redactor.record(before[message.pk])
        message.text, message.spans, message.metadata = record.text, record.spans, record.metadata
        message.speaker = speakers.get(message.speaker) or redactor.text(message.speaker)
    Message.objects.bulk_update(messages, ["text", "spans", "metadata", "speaker"])
    changed = [message for message in messages if message.text != before[message.pk].text]
    unindex_messages([message.pk for message in changed])
    index_messages(corpus, changed)
    standing = standings(messages)
    store_current_state({message: standing[message.pk] for message in messages})
    for model in (Suggestion, Forecast):
        for row in model.objects.filter(message__in=messages):
            said = " ".join(
                c.target for s in row.units for p in (s, *s.parts) for c in p.candidates
            )
            if redactor.text(said) != said or row.message_id in {m.pk for m in changed}:
                row.delete()
    Dismissal.objects.filter(message__in=changed).delete()
    return len(changed)


def _redacted_units(
    units: tuple[StoredUnit, ...], message: MessageRecord, redactor: Redactor
) -> tuple[StoredUnit, ...]:
    """Each value goes with its source, since a normalization may spell the name differently."""

    def redacted(values: list[str | None]) -> list[str | None]:
        records = (UnitRecord(u.start, u.end, v) for u, v in zip(units, values, strict=True))
        return [unit.target for unit in redactor.record(replace(message, units=(*records,))).units]

    targets = redacted([unit.target for unit in units])
    suggested = redacted([unit.suggested for unit in units])
    return tuple(
        replace(
            unit,
            target=target,
            suggested=suggestion,
            parts=unit.parts and _redacted_units(unit.parts, message, redactor),
        )
        for unit, target, suggestion in zip(units, targets, suggested, strict=True)
    )


def _redact_remarks(corpus: Corpus, redactor: Redactor) -> None:
    """The text around the messages. A row that is about the word itself goes altogether."""
    for rows, column in (
        (corpus.rulings.all(), "source_key"),
        (corpus.rulings.all(), "target"),
        (Dismissal.objects.filter(corpus=corpus), "target"),
    ):
        for pk, text in list(rows.values_list("pk", column)):
            if redactor.text(text) != text:
                rows.filter(pk=pk).delete()
    remarks: list[tuple[QuerySet[Any], str]] = [
        (Corpus.objects.filter(pk=corpus.pk), "guidelines"),
        (Corpus.objects.filter(pk=corpus.pk), "name"),
        (Comment.objects.filter(message__corpus=corpus), "text"),
        (corpus.changesets.exclude(description=""), "description"),
        (corpus.documents.all(), "name"),
        (corpus.rulings.all(), "reason"),
        (corpus.standard_texts.all(), "name"),
    ]
    for remark_rows, column in remarks:
        for pk, text in list(remark_rows.values_list("pk", column)):
            if (hidden := redactor.text(text)) != text:
                remark_rows.filter(pk=pk).update(**{column: hidden})


def _redact_standard_texts(corpus: Corpus, redactor: Redactor) -> None:
    for text in corpus.standard_texts.all():
        with scratch_folder() as scratch, (scratch / "text").open("w+b") as copy:
            with io.TextIOWrapper(default_storage.open(text.file), "utf-8") as lines:
                copy.writelines(redactor.text(line).encode() for line in lines)
            earlier, text.file = text.file, store_file(text.file.partition("/")[0], copy, ".txt")
        text.save(update_fields=["file"])
        default_storage.delete(earlier)
