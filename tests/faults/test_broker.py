"""The broker loses, repeats or garbles messages. The job's row decides what happens."""

import shutil

import pytest
from django.conf import settings
from django.core.files.storage import default_storage
from django.test import override_settings

from annotation.models import Job
from annotation.services.jobs import enqueue, ring
from benchmarks.client import Client, first_save
from benchmarks.services import Redis
from tests.processes import ended

EXPORT = {"format": "tsv", "selection": {}}


def export_through(client):
    answer = client.request("POST", "/api/corpora/chats/exports/", {"format": "tsv"})
    assert answer.status == 202
    return Job.objects.get(pk=answer.json["id"])


def test_a_message_delivered_twice_runs_its_job_once(serve, corpus, gold):
    serve()
    (settings.MEDIA_ROOT / "exports").mkdir(parents=True, exist_ok=True)
    before = set(default_storage.listdir("exports")[1])
    job = enqueue(Job.Kind.EXPORT, corpus, EXPORT)
    ring(job)
    ended(job)
    ring(job)
    # The one worker takes messages in order, so it has seen all three when this one has ended.
    later = ended(enqueue(Job.Kind.EXPORT, corpus, EXPORT))
    assert (ended(job).state, job.attempt) == (Job.State.DONE, 1)
    written = set(default_storage.listdir("exports")[1]) - before
    assert {f"exports/{name}" for name in written} == {job.result["file"], later.result["file"]}


@pytest.mark.skipif(not shutil.which("redis-server"), reason="no Redis")
def test_work_goes_on_when_redis_is_stopped_and_wiped(serve, gold, messages, manager):
    with Redis() as redis:
        server = serve(REDIS_URL=redis.url, NORMAPP_LEASE_SECONDS="3")
        client = Client(server.url, manager)
        assert ended(export_through(client)).state == Job.State.DONE

        worker = server.child("worker", "files")
        worker.suspend()
        wiped = export_through(client)
        redis.stop()
        worker.kill()
        never_sent = export_through(client)
        assert client.request(*first_save(messages[0])).status == 200
        assert client.get(f"/api/corpora/chats/passages/{messages[0].passage_id}/").status == 200

        redis.start()
        assert {ended(wiped).state, ended(never_sent).state} == {Job.State.DONE}
        # A worker that was connected before the fault has come back too.
        with override_settings(LEASE_SECONDS=3):
            training = enqueue(Job.Kind.TRAIN, manager.memberships.get().corpus, announce=False)
        assert ended(training).state == Job.State.DONE
        server.stop()


def test_the_embedded_broker_skips_a_damaged_message(serve, gold, manager):
    (folder := settings.HOME / "queue" / "files").mkdir(parents=True, exist_ok=True)
    (folder / "0-empty.json").touch()
    (folder / "0-half.json").write_text('{"body": "W1s')
    server = serve(REDIS_URL="")
    worker = server.child("worker", "files")
    assert ended(export_through(Client(server.url, manager))).state == Job.State.DONE
    assert server.child("worker", "files") == worker
