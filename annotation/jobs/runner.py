"""Runs a job's handler: the module named by its kind, whose `run` ends with `attempt.finish`."""

import importlib
import logging
import time

from django.db import OperationalError

from annotation.errors import USER_ERRORS
from annotation.jobs.attempt import Attempt, Superseded, Watcher
from annotation.models import Job
from annotation.services.processes import private_temporary_files

logger = logging.getLogger(__name__)


def run_job(job_id: int, watcher: Watcher | None = None) -> None:
    attempt = Attempt.claim(job_id, watcher)
    if attempt is None:
        return
    job, start = attempt.job, time.monotonic()
    logger.info("Job %s (%s) started, attempt %s", job.pk, job.kind, job.attempt)
    try:
        with attempt.heartbeat(), private_temporary_files():
            importlib.import_module(f"annotation.jobs.{job.kind}").run(attempt)
    except Superseded:
        pass
    except KeyboardInterrupt:
        attempt.end(Job.State.CANCELLED)
        raise
    except Exception as error:
        attempt.end(Job.State.FAILED, _reason(job, error))
    logger.info("Job %s (%s) ended after %.1f s", job.pk, job.kind, time.monotonic() - start)


def _reason(job: Job, error: Exception) -> str:
    if isinstance(error, USER_ERRORS):
        return str(error)
    logger.error("Job %s (%s) failed", job.pk, job.kind, exc_info=error)
    if isinstance(error, OSError):
        return f"A file could not be read or written: {error.strerror or error}."
    if isinstance(error, OperationalError):
        return f"The database could not be used: {str(error).splitlines()[0]}."
    if isinstance(error, MemoryError):
        return "The machine ran out of memory."
    return f"An unexpected error occurred ({type(error).__name__}). The server's log has details."
