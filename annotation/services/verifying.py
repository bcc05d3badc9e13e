"""Replays the history of every message, and compares the result with the current state."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from django.core.files.storage import default_storage
from django.db import connection
from django.db.models import Count

from annotation.models import Message, ModelVersion, Revision, Standing, Token, WordType
from annotation.services.current_state import TABLES, Row
from annotation.services.snapshots import snapshot

BATCH_MESSAGES = 500


def problems() -> list[str]:
    """Safe while people work. The sentences hold ids, never text."""
    with snapshot():
        return [*_database(), *_current_state(), *_word_counts(), *_model_folders()]


def _database() -> Iterator[str]:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA quick_check")
            yield from (f"SQLite reports: {line}" for (line,) in cursor.fetchall() if line != "ok")


def _current_state() -> Iterator[str]:
    ids: set[int] = set()
    for model in (Revision, *(model for model, _, _ in TABLES)):
        ids.update(model._default_manager.values_list("message", flat=True).distinct())
    ordered = sorted(ids)
    for start in range(0, len(ordered), BATCH_MESSAGES):
        batch = ordered[start : start + BATCH_MESSAGES]
        standings = _replayed(batch)
        for model, columns, rows in TABLES:
            stored = _stored(model._meta.db_table, columns, batch)
            for message, standing in standings.items():
                if Counter(rows(message, standing)) != stored[message.pk]:
                    yield f"Message {message.pk}: {model.__name__} differs from its history."


def _replayed(ids: list[int]) -> dict[Message, Standing]:
    messages = Message.objects.select_related("passage").in_bulk(ids)
    standings = {m: Standing(m.passage.annotators, ()) for m in messages.values()}
    for revision in Revision.objects.filter(message__in=ids).order_by("pk"):
        message = messages[revision.message_id]
        standings[message] = standings[message].after(revision)
    return standings


def _stored(table: str, columns: tuple[str, ...], ids: list[int]) -> dict[int, Counter[Row]]:
    """By message, which is each table's first column, and as the database holds them."""
    names = ", ".join(map(connection.ops.quote_name, columns))
    stored: dict[int, Counter[Row]] = defaultdict(Counter)
    with connection.cursor() as cursor:
        marks = ", ".join(["%s"] * len(ids))
        cursor.execute(f"SELECT {names} FROM {table} WHERE message_id IN ({marks})", ids)
        for row in cursor.fetchall():
            stored[row[0]][tuple(row)] += 1
    return stored


def _word_counts() -> Iterator[str]:
    counted = dict(Token.objects.values_list("word_type").annotate(Count("pk")).iterator())
    for pk, count in WordType.objects.values_list("pk", "count").iterator():
        if counted.get(pk, 0) != count:
            yield f"Word {pk}: its count is {count}, but it has {counted.get(pk, 0)} tokens."


def _model_folders() -> Iterator[str]:
    for version in ModelVersion.objects.exclude(folder="").select_related("corpus"):
        if not default_storage.exists(f"{version.folder}/manifest.json"):
            yield f"Model {version.number} of {version.corpus.slug}: its files are missing."
