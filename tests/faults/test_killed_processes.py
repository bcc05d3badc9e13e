"""A process dies without warning: no acknowledged save is lost, and each job ends once."""

import signal
import subprocess
import threading

import psutil
from django.conf import settings
from django.core.files.base import ContentFile

from annotation.models import Document, Gold, Job, Message, Revision, Token
from annotation.services import uploads
from annotation.services.retraining import retrain
from benchmarks.client import Client, first_save
from benchmarks.stack import NORMAPP, environment
from tests.processes import command, ended, eventually, on_test_database

LINES = 12_000
LONG_TEXT = "".join(f"mir gönd hüt go poschte und denn hei {n}\n" for n in range(LINES))


def kill(process):
    for victim in (*process.children(recursive=True), process):
        victim.kill()


def start_long_import(corpus):
    batch = uploads.stage(corpus, [ContentFile(LONG_TEXT.encode(), "long.txt")])
    job = uploads.start_import(corpus, batch, [uploads.Choices()])
    eventually(Message.objects.exists)
    return job


def assert_imported_once(corpus):
    assert [d.state for d in corpus.documents.all()] == [Document.State.READY]
    assert Message.objects.count() == LINES
    assert Token.objects.count() == 9 * LINES


def test_an_import_whose_worker_is_killed_ends_once(serve, corpus):
    worker = serve().child("worker", "files")
    job = start_long_import(corpus)
    kill(worker)
    assert not Message.objects.of(corpus).exists()
    assert (ended(job).state, job.attempt) == (Job.State.DONE, 2)
    assert_imported_once(corpus)


def test_a_job_resumes_after_a_restart_without_waiting_for_its_lease(serve, corpus):
    server = serve(NORMAPP_LEASE_SECONDS="3600")
    job = start_long_import(corpus)
    server.stop()
    server.start()
    assert (ended(job).state, job.attempt) == (Job.State.DONE, 2)
    assert_imported_once(corpus)


def test_a_training_whose_worker_is_killed_makes_one_model(serve, corpus, gold, messages, manager):
    corpus.system = "hybrid"
    corpus.save()
    server = serve()
    worker = server.child("worker", "training")
    job = retrain(corpus)
    eventually(lambda: job.refresh_from_db() or job.step or not job.active)
    kill(worker)
    assert Client(server.url, manager).request(*first_save(messages[0])).status == 200
    assert (ended(job).state, job.attempt) == (Job.State.DONE, 2), job.error
    corpus.refresh_from_db()
    assert [*corpus.model_versions.all()] == [corpus.live_model]


def test_a_killed_command_can_be_run_again(corpus, tmp_path):
    (path := tmp_path / "long.txt").write_text(LONG_TEXT)
    arguments = "import", path, "--corpus", corpus.slug
    env = on_test_database()
    with subprocess.Popen([*NORMAPP, *arguments], env=environment(settings.HOME, env)) as first:
        eventually(Message.objects.exists)
        first.kill()
    again = command(settings.HOME, env, *arguments)
    assert again.returncode == 0, again.stderr
    assert Message.objects.of(corpus).count() == LINES
    assert "has stopped" in Job.objects.earliest("pk").error


def test_no_acknowledged_save_is_lost_when_the_web_server_is_killed(serve, messages, annotator):
    server = serve()
    client, acknowledged, failures = Client(server.url, annotator), {}, []

    def sent(request):
        """As the editor's outbox does: the same request again, until it is acknowledged."""
        try:
            return client.request(*request)
        except ConnectionError as error:
            failures.append(error)

    def annotate():
        for pk, request in requests.items():
            acknowledged[pk] = eventually(lambda request=request: sent(request)).json["revision"]

    requests = {message.pk: first_save(message) for message in messages}
    typist = threading.Thread(target=annotate)
    web = server.child("web")
    typist.start()
    eventually(lambda: len(acknowledged) >= 20)
    web.kill()
    typist.join()
    assert failures
    assert dict(Gold.objects.values_list("message", "revision")) == acknowledged
    assert Revision.objects.count() == len(messages)


def test_every_child_ends_with_the_server(serve):
    server = serve()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL):
        children = psutil.Process(server.process.pid).children()
        assert len(children) == 5
        server.process.send_signal(number)
        assert server.process.wait(30) == (-number if number == signal.SIGKILL else 0)
        eventually(lambda children=children: not any(map(is_alive, children)))
        server.start()


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
