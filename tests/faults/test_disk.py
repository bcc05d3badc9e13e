"""The disk fills up, a model file rots, or two servers meet on one data folder."""

import contextlib

import psutil
import pytest
from django.conf import settings
from django.db import connection

from annotation.models import Gold, Job, Revision
from annotation.services.jobs import enqueue
from annotation.services.retraining import retrain
from benchmarks.client import Client, first_save
from benchmarks.stack import free_port
from tests.cast import run_jobs
from tests.processes import command, ended, eventually


@contextlib.contextmanager
def full_disk(server):
    """A file size limit of 0 makes each write fail, and unlike a mount needs no privilege."""
    children = psutil.Process(server.process.pid).children(recursive=True)
    limits = children[0].rlimit(psutil.RLIMIT_FSIZE)
    for child in children:
        child.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))
    yield
    for child in children:
        with contextlib.suppress(psutil.NoSuchProcess):
            child.rlimit(psutil.RLIMIT_FSIZE, limits)


@pytest.mark.skipif(not psutil.LINUX, reason="needs Linux's prlimit")
def test_a_full_disk_loses_nothing_and_work_resumes(serve, corpus, gold, messages, manager):
    server = serve(NORMAPP_LEASE_SECONDS="3")
    client = Client(server.url, manager)
    assert client.request(*first_save(messages[0])).status == 200
    params = {"format": "tsv", "selection": {}}
    assert ended(enqueue(Job.Kind.EXPORT, corpus, params)).state == Job.State.DONE
    save = first_save(messages[1])

    with full_disk(server):
        answer = client.request(*save)
        job = enqueue(Job.Kind.EXPORT, corpus, params)
        if connection.vendor == "sqlite":
            assert (answer.status, answer.json["error"]["code"]) == (503, "unavailable")
            assert not Revision.objects.filter(message=messages[1]).exists()
        else:  # The database has a disk of its own.
            assert answer.status == 200
            assert "could not be read or written" in ended(job).error
        assert client.get("/c/chats/jobs/").status == 200

    assert client.request(*save).status == 200
    assert Gold.objects.filter(message__in=messages).count() == 2
    assert Revision.objects.filter(message__in=messages).count() == 2
    if ended(job).state == Job.State.FAILED:
        again = client.request("POST", f"/api/corpora/chats/jobs/{job.pk}/retry/")
        job = Job.objects.get(pk=again.json["id"])
    assert ended(job).state == Job.State.DONE


def test_annotation_goes_on_with_a_corrupt_model(serve, corpus, gold, messages, manager):
    retrain(corpus, announce=False)
    run_jobs()
    corpus.refresh_from_db()
    corpus.live_model.suggestions.all().delete()
    folder = settings.MEDIA_ROOT / corpus.live_model.folder
    damaged = next(path for path in folder.iterdir() if path.name != "manifest.json")
    damaged.write_bytes(damaged.read_bytes()[:-20])
    client = Client(serve().url, manager)

    feed = client.get(f"/api/corpora/chats/passages/{messages[0].passage_id}/")
    assert feed.status == 200
    assert '"ist"' in feed.body.decode(), "memory still suggests"
    failure = eventually(Job.objects.filter(kind=Job.Kind.SUGGEST, state=Job.State.FAILED).first)
    assert damaged.name in failure.error
    assert damaged.name in client.get("/c/chats/jobs/").body.decode()
    assert client.request(*first_save(messages[0])).status == 200

    assert ended(retrain(corpus)).result["live"], "retraining replaces it"


def test_a_second_server_on_the_data_folder_is_refused(serve):
    server = serve()
    second = command(settings.HOME, server.env, "serve", "--port", free_port())
    assert (second.returncode, second.stdout) == (1, "")
    assert second.stderr.count("\n") == 1 and "already running" in second.stderr
    client = Client(server.url)
    eventually(lambda: client.get("/health/").json["status"] == "ok")
