"""Removes what interrupted jobs have left behind, and what has expired."""

from annotation.jobs.attempt import Attempt
from annotation.services import leftovers, tidying


def run(attempt: Attempt) -> None:
    for job in tidying.abandoned_imports():
        tidying.forget_uploads(job)
    tidying.delete_documents(tidying.abandoned_documents())
    leftovers.delete_old_jobs()
    leftovers.delete_unused_files()
    attempt.finish()
