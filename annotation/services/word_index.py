"""Keeps the inverted index and its counts in step with the messages."""

from collections import Counter
from collections.abc import Sequence

from django.db import connection
from django.db.models import Count

from annotation.models import Corpus, Message, Token, WordType, word_key
from annotation.models.fields import escape_nul
from annotation.services.bulk import insert_rows

TYPES_PER_STATEMENT = 5000


def index_messages(corpus: Corpus, messages: Sequence[Message]) -> None:
    tokens = [(m.pk, at, token) for m in messages for at, token in enumerate(m.tokens)]
    keys = {token: escape_nul(word_key(token)) for token in {token for _, _, token in tokens}}
    ids = _count_in(corpus, Counter(keys[token] for _, _, token in tokens))
    rows = [(message, at, ids[keys[token]]) for message, at, token in tokens]
    insert_rows(Token, ("message_id", "position", "word_type_id"), rows)


def unindex_messages(ids: Sequence[int]) -> None:
    tokens = Token.objects.filter(message__in=ids)
    counts = list(tokens.values_list("word_type").annotate(Count("pk")).order_by("word_type"))
    tokens.delete()
    table = WordType._meta.db_table
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {table} SET count = count - %s WHERE id = %s", [(n, pk) for pk, n in counts]
        )
        cursor.executemany(
            f"DELETE FROM {table} WHERE id = %s AND count = 0", [(pk,) for pk, _ in counts]
        )


def _count_in(corpus: Corpus, counts: Counter[str]) -> dict[str, int]:
    table = WordType._meta.db_table
    # Sorted, so that two imports lock rows in the same order.
    rows = [(corpus.pk, key, count) for key, count in sorted(counts.items())]
    ids: dict[str, int] = {}
    with connection.cursor() as cursor:
        for start in range(0, len(rows), TYPES_PER_STATEMENT):
            batch = rows[start : start + TYPES_PER_STATEMENT]
            cursor.execute(
                f"INSERT INTO {table} (corpus_id, key, count)"
                f" VALUES {', '.join(['(%s, %s, %s)'] * len(batch))}"
                " ON CONFLICT (corpus_id, key)"
                f" DO UPDATE SET count = {table}.count + excluded.count"
                " RETURNING key, id",
                [value for row in batch for value in row],
            )
            ids.update(cursor.fetchall())
    return ids
