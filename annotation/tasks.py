"""Celery's entry points."""

import contextlib
import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from celery import shared_task

from annotation.jobs import runner, sweep
from annotation.jobs.host import Host
from annotation.models import Job, Queue

logger = logging.getLogger(__name__)
_training_host, _comparison_host = Host(), Host()
# A comparison may train for an hour, so it runs beside the queue and holds no retraining up.
_comparisons = ThreadPoolExecutor(1)


@contextlib.contextmanager
def _logged(what: str) -> Iterator[None]:
    # Celery would log the exception's message, which may quote users' text.
    try:
        yield
    except Exception:
        logger.exception("%s was interrupted; the next sweep takes it up", what)


@shared_task(name="annotation.run_job")
def run_job(job_id: int) -> None:
    with _logged(f"Job {job_id}"):
        job = Job.objects.filter(pk=job_id, state=Job.State.QUEUED).only("kind").first()
        if job and job.kind == Job.Kind.COMPARE:
            _comparisons.submit(_comparison_host.run, job_id)
        elif job and job.queue == Queue.TRAINING:
            _training_host.run(job_id)
        elif job:
            runner.run_job(job_id)


@shared_task(name="annotation.sweep")
def run_sweep() -> None:
    with _logged("The sweep"):
        sweep.sweep()
