"""Copies whole tables out of and into a database, in one form for SQLite and PostgreSQL."""

import contextlib
import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from django.core.management.color import no_style
from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

from annotation.services.bulk import insert_rows

BATCH_ROWS = 2000
Migration = tuple[str, str]
Table = type[models.Model]


@contextlib.contextmanager
def snapshot() -> Iterator[None]:
    """Every read inside sees one moment, and no writer waits. `atomic` would block SQLite's."""
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def applied_migrations() -> list[Migration]:
    return sorted(MigrationLoader(connection).applied_migrations)


def known_migrations() -> set[Migration]:
    return set(MigrationLoader(None).graph.nodes)


def tables_at(migrations: list[Migration]) -> list[Table]:
    """The tables as these migrations left them, which may be older than the models."""
    state = MigrationLoader(None).project_state(migrations)
    return state.apps.get_models(include_auto_created=True)


def columns(table: Table) -> list[str]:
    return sorted(str(field.column) for field in table._meta.local_concrete_fields)


def dump(table: Table) -> Iterator[bytes]:
    """Lines of JSON, each a list of rows."""
    quote = connection.ops.quote_name
    with connection.chunked_cursor() as cursor:
        names = ", ".join(map(quote, columns(table)))
        cursor.execute(f"SELECT {names} FROM {quote(table._meta.db_table)}")
        while rows := cursor.fetchmany(BATCH_ROWS):
            line = json.dumps(rows, default=_as_text, ensure_ascii=False, separators=(",", ":"))
            yield f"{line}\n".encode()


def _as_text(value: Any) -> str:
    """As Django stores it in SQLite; PostgreSQL reads the same."""
    if isinstance(value, UUID):
        return value.hex
    if isinstance(value, datetime) and value.tzinfo:
        value = value.astimezone(UTC).replace(tzinfo=None)
    return str(value)


def replace_rows(contents: dict[Table, Iterable[bytes]]) -> None:
    """Inside the caller's transaction, at whose end the foreign keys are checked."""
    with connection.cursor() as cursor:
        for table in contents:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(table._meta.db_table)}")
        for table, lines in contents.items():
            for line in lines:
                insert_rows(table, columns(table), json.loads(line))
        for statement in connection.ops.sequence_reset_sql(no_style(), list(contents)):
            cursor.execute(statement)
