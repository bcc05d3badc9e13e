"""Saves the database, the stored files and the secret key to one zip archive.

The archive holds `manifest.json`, `secret-key`, `tables/TABLE.jsonl` and `files/...`.
"""

import contextlib
import json
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.files.storage import default_storage
from django.utils import timezone

from annotation.errors import Refusal
from annotation.services import snapshots

FORMAT = 1
TRIES = 3
AUTOMATIC_KEPT = 3
Progress = Callable[[float, str], None]


def default_name() -> str:
    return f"normapp-{timezone.now():%Y-%m-%d-%H%M%S}.zip"


def back_up(path: Path, progress: Progress = lambda fraction, step: None) -> None:
    """The archive appears only when it is whole, and only its owner can read it."""
    if path.exists():
        raise Refusal(f"{path} already exists.")
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".normapp-") as scratch:
        draft = Path(scratch, path.name)
        draft.touch(mode=0o600)
        for _ in range(TRIES):
            # A model that is pruned under our hands would leave a row without its folder.
            with contextlib.suppress(FileNotFoundError):
                _write(draft, progress)
                break
        else:
            raise Refusal("Stored files kept changing during the backup. Try again.")
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.rename(path)


def back_up_automatically() -> Path:
    folder = settings.HOME / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    back_up(path := folder / f"before-upgrade-{default_name()}")
    for old in sorted(folder.glob("before-upgrade-*.zip"))[:-AUTOMATIC_KEPT]:
        old.unlink()
    return path


def _write(path: Path, progress: Progress) -> None:
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive, snapshots.snapshot():
        migrations = snapshots.applied_migrations()
        if not migrations:
            raise Refusal("There is nothing to back up: the database is empty.")
        require_known(migrations, "The database")
        manifest = {"format": FORMAT, "created": str(timezone.now()), "migrations": migrations}
        archive.writestr("manifest.json", json.dumps(manifest))
        archive.writestr("secret-key", settings.SECRET_KEY)
        # A file is stored before any row points at it, so none of the snapshot's is missing.
        for name in list(_stored_files("")):
            progress(0, "Saving files")
            with (
                default_storage.open(name) as source,
                archive.open(f"files/{name}", "w", force_zip64=True) as member,
            ):
                shutil.copyfileobj(source, member)
        tables = snapshots.tables_at(migrations)
        for index, table in enumerate(tables):
            with archive.open(table_member(table), "w", force_zip64=True) as member:
                for line in snapshots.dump(table):
                    progress(index / len(tables), "Saving the database")
                    member.write(line)


def table_member(table: snapshots.Table) -> str:
    return f"tables/{table._meta.db_table}.jsonl"


def require_known(migrations: list[snapshots.Migration], subject: str) -> None:
    if not set(migrations) <= snapshots.known_migrations():
        raise Refusal(f"{subject} comes from a newer release of normapp. Upgrade normapp first.")


def _stored_files(folder: str) -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        if folder:
            raise
        return
    yield from (folder + name for name in files)
    for name in folders:
        yield from _stored_files(f"{folder}{name}/")
