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

from annotation.models import Corpus, Job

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
    active.update(state=Job.State.CANCELLED, ended=timezone.now())


def recover() -> None:
    """Ring again for jobs that nobody took, and requeue those whose worker has died."""
    now = timezone.now()
    for job in Job.objects.filter(state__in=Job.ACTIVE, lease__lt=now).order_by("pk"):
        unchanged = Job.objects.filter(pk=job.pk, state=job.state, lease=job.lease)
        if job.attempt >= MAX_ATTEMPTS:
            error = f"Its worker stopped {job.attempt} times. The machine may be out of memory."
            unchanged.update(state=Job.State.FAILED, error=error, ended=now)
        elif unchanged.update(state=Job.State.QUEUED, lease=new_lease()):
            ring(job)
