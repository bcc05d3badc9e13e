"""Celery's entry points."""

import contextlib
import logging
from collections.abc import Iterator

from celery import shared_task

from annotation.jobs import runner, sweep
from annotation.jobs.host import Host
from annotation.models import Job, Queue

logger = logging.getLogger(__name__)
_training_host = Host()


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
        if job and job.queue == Queue.TRAINING:
            _training_host.run(job_id)
        elif job:
            runner.run_job(job_id)


@shared_task(name="annotation.sweep")
def run_sweep() -> None:
    with _logged("The sweep"):
        sweep.sweep()
