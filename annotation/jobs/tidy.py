"""Removes what interrupted jobs have left behind."""

from annotation.jobs.attempt import Attempt
from annotation.services import tidying


def run(attempt: Attempt) -> None:
    for job in tidying.abandoned_imports():
        tidying.forget_uploads(job)
    tidying.delete_documents(tidying.abandoned_documents())
    attempt.finish()
