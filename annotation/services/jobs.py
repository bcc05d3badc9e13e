"""Asks for jobs, cancels them, and picks up those that were lost."""

import logging
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from annotation.errors import Refusal
from annotation.models import Corpus, Job
from annotation.services.processes import has_died

MAX_ATTEMPTS = 3
logger = logging.getLogger(__name__)


def celery_application() -> Any:
    return import_string(settings.CELERY_APPLICATION)


def new_lease() -> datetime:
    return timezone.now() + timedelta(seconds=settings.LEASE_SECONDS)


def enqueue(
    kind: str,
    corpus: Corpus | None,
    params: dict[str, Any] | None = None,
    *,
    by: User | None = None,
    key: str = "",
    announce: bool = True,
) -> Job:
    """Queue a job, or return the active one with the same `key`.

    A command that runs the job itself does not `announce` it to the workers.
    """
    while True:
        if key and (job := Job.objects.filter(key=key, state__in=Job.ACTIVE).first()):
            return job
        try:
            with transaction.atomic():
                job = Job.objects.create(
                    kind=kind,
                    corpus=corpus,
                    params=params or {},
                    requested_by=by,
                    key=key,
                    lease=new_lease(),
                )
        except IntegrityError:
            if not key or not Job.objects.filter(key=key).exists():
                raise
        else:
            if announce:
                transaction.on_commit(partial(ring, job))
            return job


def ring(job: Job) -> None:
    """Tell a worker about the job. If the broker is down, the sweep tries again."""
    try:
        celery_application().send_task(
            "annotation.run_job", args=[job.pk], queue=job.queue.value, ignore_result=True
        )
    except Exception as error:
        logger.warning("Job %s waits for the broker (%s)", job.pk, type(error).__name__)


def cancel(job: Job) -> None:
    """A running job notices at its next progress report or write."""
    active = Job.objects.filter(pk=job.pk, state__in=Job.ACTIVE)
    active.update(state=Job.State.CANCELLED, step="", ended=timezone.now())


def can_retry(job: Job) -> bool:
    """Not one whose input, an upload or a text, is deleted when it ends; nor a part alone."""
    gone = Job.Kind.IMPORT, Job.Kind.ADOPT, Job.Kind.ASK, Job.Kind.REDACT, Job.Kind.NORMALIZE_CHUNK
    return job.state in (Job.State.FAILED, Job.State.CANCELLED) and job.kind not in gone


def retry(job: Job, by: User | None) -> Job:
    """Queue the same work as a new job, so that the old one's error stays readable."""
    if not can_retry(job):
        raise Refusal("This job cannot be repeated from here. Start it again where you began it.")
    return enqueue(job.kind, job.corpus, job.params, by=by, key=job.key or f"retry:{job.pk}")


def recover() -> None:
    """Ring again for jobs that nobody took, and requeue those whose worker has died."""
    now = timezone.now()
    running = Job.objects.filter(state=Job.State.RUNNING)
    dead = [name for name in running.values_list("process", flat=True) if has_died(name)]
    expired = Job.objects.filter(state__in=Job.ACTIVE, lease__lt=now)
    for job in (expired | running.filter(process__in=dead)).order_by("pk"):
        unchanged = Job.objects.filter(pk=job.pk, state=job.state, lease=job.lease)
        if error := _reason_to_give_up(job):
            unchanged.update(state=Job.State.FAILED, error=error, step="", ended=now)
        elif unchanged.update(state=Job.State.QUEUED, lease=new_lease(), progress=0, step=""):
            if job.state == Job.State.RUNNING:
                logger.warning("Job %s (%s) lost its worker and starts again", job.pk, job.kind)
            ring(job)


def _reason_to_give_up(job: Job) -> str:
    if job.by_command:
        return "The command that was running it has stopped."
    if job.attempt >= MAX_ATTEMPTS:
        return (
            f"It was interrupted {job.attempt} times: its worker was stopped,"
            " or the machine ran out of memory or disk space."
        )
    return ""
