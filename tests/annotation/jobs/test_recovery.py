"""Claims, leases and retries, without processes."""

import errno
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from annotation.errors import Refusal
from annotation.jobs import export
from annotation.jobs.attempt import Attempt, Superseded
from annotation.jobs.runner import run_job
from annotation.models import Job
from annotation.services import jobs


@pytest.fixture
def job(corpus):
    return jobs.enqueue(Job.Kind.EXPORT, corpus, {"format": "tsv", "selection": {}}, key="one")


def lose_worker(job):
    Job.objects.filter(pk=job.pk).update(lease=timezone.now() - timedelta(seconds=1))
    jobs.recover()
    job.refresh_from_db()


def test_a_job_is_claimed_once(job):
    assert Attempt.claim(job.pk)
    assert Attempt.claim(job.pk) is None


def test_a_live_worker_keeps_its_job(job):
    attempt = Attempt.claim(job.pk)
    jobs.recover()
    attempt.finish()


def test_a_worker_that_comes_back_too_late_cannot_write(job):
    late = Attempt.claim(job.pk)
    lose_worker(job)
    current = Attempt.claim(job.pk)
    with pytest.raises(Superseded):
        late.finish(by="late")
    late.end(Job.State.FAILED, "late")
    current.finish(by="current")
    job.refresh_from_db()
    assert (job.state, job.result) == (Job.State.DONE, {"by": "current"})


def test_a_job_that_keeps_killing_its_worker_fails_and_can_be_retried(job, manager):
    for _ in range(jobs.MAX_ATTEMPTS):
        Attempt.claim(job.pk)
        lose_worker(job)
    assert job.state == Job.State.FAILED and "interrupted 3 times" in job.error
    again = jobs.retry(job, manager)
    assert (again.state, again.params, again.attempt) == (Job.State.QUEUED, job.params, 0)
    assert jobs.retry(job, manager) == again, "a double click queues it once"


@pytest.mark.django_db(transaction=True)
def test_a_job_outlives_a_report_that_the_database_refuses(job):
    def refuse(*_):
        raise OperationalError

    attempt = Attempt.claim(job.pk)
    with connection.execute_wrapper(refuse):
        attempt.progress(0.5, "Training")
    attempt.finish()
    assert Job.objects.get().state == Job.State.DONE


def test_cancelling_stops_the_next_write(job):
    attempt = Attempt.claim(job.pk)
    with pytest.raises(Refusal):
        jobs.retry(job, None)
    jobs.cancel(job)
    with pytest.raises(Superseded), attempt.fenced():
        pass


@pytest.mark.parametrize(
    ("error", "reason"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), "No space left on device"),
        (MemoryError(), "out of memory"),
        (KeyError("gheimnis"), "(KeyError)"),
    ],
)
def test_a_failure_has_a_readable_reason_without_text(job, monkeypatch, error, reason):
    def fail(attempt):
        raise error

    monkeypatch.setattr(export, "run", fail)
    run_job(job.pk)
    job.refresh_from_db()
    assert job.state == Job.State.FAILED
    assert reason in job.error and "gheimnis" not in job.error
