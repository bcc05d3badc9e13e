"""Fills an empty installation from a backup, whichever database made it."""

import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from annotation.errors import Refusal
from annotation.models import Job, Pulse
from annotation.services import backups, schema, snapshots
from annotation.services.processes import sole_use_of_data_folder


def restore(path: Path, progress: backups.Progress = lambda fraction, step: None) -> None:
    with sole_use_of_data_folder():
        try:
            with ZipFile(path) as archive:
                _restore(archive, progress)
        except (BadZipFile, zlib.error, EOFError) as error:
            raise Refusal(f"{path} is not a whole backup of normapp: {error}.") from None


def _restore(archive: ZipFile, progress: backups.Progress) -> None:
    migrations = _migrations(archive)
    _require_empty(migrations)
    progress(0, "Checking the archive")
    if damaged := archive.testzip():
        raise BadZipFile(f"{damaged} is damaged")
    tables = snapshots.tables_at(migrations)
    if missing := {"secret-key", *map(backups.table_member, tables)} - set(archive.namelist()):
        raise BadZipFile(f"{min(missing)} is missing")
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    wanted = [node for leaf in graph.leaf_nodes() for node in graph.forwards_plan(leaf)]
    plan = [node for node in dict.fromkeys(wanted) if node in migrations]
    if not snapshots.applied_migrations():
        executor.migrate(plan, plan=[(graph.nodes[node], False) for node in plan])

    total, done = sum(member.file_size for member in archive.infolist()), 0

    def lines(table: snapshots.Table) -> Iterator[bytes]:
        nonlocal done
        with archive.open(backups.table_member(table)) as member:
            for line in member:
                done += len(line)
                progress(done / total, "Restoring the database")
                yield line

    with transaction.atomic():
        snapshots.replace_rows({table: lines(table) for table in tables})
        for name in archive.namelist():
            if name.startswith("files/"):
                _restore_file(archive, name)
        (settings.HOME / "secret-key").touch(mode=0o600)
        (settings.HOME / "secret-key").write_bytes(archive.read("secret-key"))
    schema.migrate(back_up=False)
    # The processes that the backup knew of are not here; the sweep gives their jobs to ours.
    Job.objects.filter(state__in=Job.ACTIVE).exclude(lease=None).update(lease=timezone.now())
    Pulse.objects.all().delete()


def _migrations(archive: ZipFile) -> list[snapshots.Migration]:
    try:
        manifest = json.loads(archive.read("manifest.json"))
        format, migrations = manifest["format"], [(a, name) for a, name in manifest["migrations"]]
    except (KeyError, ValueError, TypeError):
        raise BadZipFile("it has no backup's manifest") from None
    if format != backups.FORMAT:
        raise Refusal("The backup comes from a newer release of normapp. Upgrade normapp first.")
    backups.require_known(migrations, "The backup")
    return migrations


def _require_empty(migrations: list[snapshots.Migration]) -> None:
    """Tables without people and corpora, as a first `serve` leaves them, count as empty."""
    if not connection.introspection.table_names():
        return
    if snapshots.applied_migrations() == migrations and not any(
        table._default_manager.exists()
        for table in snapshots.tables_at(migrations)
        if table._meta.label in ("auth.User", "annotation.Corpus")
    ):
        return
    raise Refusal(
        "This database is in use, and a restore never overwrites one."
        " Set NORMAPP_HOME to a new folder, or DATABASE_URL to a new database."
    )


def _restore_file(archive: ZipFile, member: str) -> None:
    name = member.removeprefix("files/")
    # Names are random and files never change, so one that is there already has this content,
    # unless an interrupted restore left half of it.
    if default_storage.exists(name):
        if default_storage.size(name) == archive.getinfo(member).file_size:
            return
        default_storage.delete(name)
    with archive.open(member) as content:
        default_storage.save(name, File(content))
