"""What is tidied away, when, and what never is."""

import os
import time
from datetime import timedelta
from unittest import mock

import pytest
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone

from annotation.models import Job, ModelVersion, Pulse
from annotation.services import leftovers, uploads
from annotation.services.files import scratch_folder, store_file
from annotation.services.pulses import record_pulse


@pytest.fixture(autouse=True)
def _own_storage(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


def tidy_after(**time_passed):
    with mock.patch.object(timezone, "now", return_value=timezone.now() + timedelta(**time_passed)):
        leftovers.delete_old_jobs()
        leftovers.delete_unused_files()


def ended_job(corpus, kind, **result):
    return corpus.jobs.create(kind=kind, state=Job.State.DONE, ended=timezone.now(), result=result)


def stored(name):
    return default_storage.save(name, ContentFile(b"content"))


def test_an_export_is_kept_for_a_week(corpus):
    file = store_file("exports", ContentFile(b"gold"))
    ended_job(corpus, Job.Kind.EXPORT, file=file)
    tidy_after(days=6)
    assert default_storage.exists(file) and Job.objects.exists()
    tidy_after(days=8)
    assert not default_storage.exists(file) and not Job.objects.exists()


def test_ended_jobs_go_and_active_ones_stay(corpus):
    ended_job(corpus, Job.Kind.SUGGEST)
    training = ended_job(corpus, Job.Kind.TRAIN)
    waiting = corpus.jobs.create(kind=Job.Kind.SUGGEST)
    tidy_after(hours=2)
    assert set(Job.objects.all()) == {training, waiting}
    tidy_after(days=100)
    assert set(Job.objects.all()) == {waiting}


def test_an_upload_waits_a_day_unless_its_import_is_queued(corpus):
    forgotten, queued = (uploads.stage(corpus, [ContentFile(b"hoi", "a.txt")]) for _ in "ab")
    uploads.start_import(corpus, queued, [uploads.Choices()])
    tidy_after(hours=23)
    assert len(default_storage.listdir("uploads")[0]) == 2
    tidy_after(hours=25)
    assert default_storage.exists(uploads.batch_folder(corpus, queued))
    assert not default_storage.exists(uploads.batch_folder(corpus, forgotten))


def test_only_this_databases_unused_models_go(corpus):
    used, orphan, foreign = (stored(f"models/{name}/weights") for name in "abc")
    ModelVersion.objects.create(corpus=corpus, number=1, folder="models/a")
    os.utime(default_storage.path(foreign), (0, 0))
    tidy_after(days=2)
    assert [*map(default_storage.exists, (used, orphan, foreign))] == [True, False, True]


@pytest.mark.django_db
def test_scratch_goes_when_its_process_is_dead():
    (dead := settings.SCRATCH / "dead").mkdir()
    (dead / "lock").touch()
    record_pulse("dead", "files")
    with scratch_folder() as ours:
        for folder in (dead, ours.parent):
            os.utime(folder, (time.time() - 60,) * 2)
        leftovers.delete_dead_scratch()
        assert ours.exists() and not dead.exists()
    assert not Pulse.objects.filter(name="dead").exists()
