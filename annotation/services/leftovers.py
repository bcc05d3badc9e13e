"""Deletes old jobs, and the files that nothing points at any more."""

import contextlib
import shutil
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.core.files.storage import default_storage
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Min
from django.utils import timezone

from annotation.models import Job, ModelVersion, Pulse, StandardText
from annotation.services import processes
from annotation.services.files import delete_folder, folder_files

UNUSED_FILES = timedelta(days=1)
EXPORTS = timedelta(days=7)
ROUTINE_JOBS = timedelta(hours=1)
OTHER_JOBS = timedelta(days=90)
# A process makes its folder a moment before it locks it.
NEW_SCRATCH = timedelta(seconds=10)


def delete_old_jobs() -> None:
    now = timezone.now()
    ended = Job.objects.exclude(state__in=Job.ACTIVE)
    # An import keeps its params until its uploads are gone.
    ended = ended.exclude(pk__in=ended.filter(kind=Job.Kind.IMPORT).exclude(params={}))
    ended.filter(kind__in=Job.ROUTINE, ended__lt=now - ROUTINE_JOBS).delete()
    for job in ended.filter(ended__lt=now - EXPORTS):
        if "file" in job.result:
            default_storage.delete(job.result["file"])
        if "file" in job.result or (job.ended and job.ended < now - OTHER_JOBS):
            job.delete()
    Pulse.objects.filter(seen__lt=now - UNUSED_FILES).delete()


def delete_unused_files() -> None:
    """Uploads that were never imported, and what a job stored before it died or was cancelled."""
    used = set(ModelVersion.objects.values_list("folder", flat=True))
    used.update(StandardText.objects.values_list("file", flat=True))
    for job in Job.objects.exclude(kind__in=Job.ROUTINE):
        values = job.params.values() if job.active else job.result.values()
        used.update(value for value in values if isinstance(value, str))
    # Older files belong to the database that was used here before DATABASE_URL changed.
    born = MigrationRecorder.Migration.objects.aggregate(first=Min("applied"))["first"]
    for name, is_folder in _stored():
        with contextlib.suppress(FileNotFoundError):
            if name in used:
                continue
            files = folder_files(name) if is_folder else [name]
            changed = max(map(default_storage.get_modified_time, files), default=None)
            if changed and born < changed < timezone.now() - UNUSED_FILES:
                (delete_folder if is_folder else default_storage.delete)(name)


def _stored() -> Iterator[tuple[str, bool]]:
    for area in ("uploads", "exports", "models", "texts"):
        with contextlib.suppress(FileNotFoundError):
            folders, files = default_storage.listdir(area)
            yield from ((f"{area}/{name}", True) for name in folders)
            yield from ((f"{area}/{name}", False) for name in files)


def delete_dead_scratch() -> None:
    """On this machine: the folders of killed processes, and half-received uploads."""
    for path in settings.SCRATCH.iterdir():
        with contextlib.suppress(FileNotFoundError):
            age = timezone.now() - datetime.fromtimestamp(path.stat().st_mtime, UTC)
            if path.is_file() and age > UNUSED_FILES:
                path.unlink()
            elif age > NEW_SCRATCH and processes.has_died(path.name):
                Pulse.objects.filter(name=path.name).delete()
                shutil.rmtree(path)
