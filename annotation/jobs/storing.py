"""Puts a model's folder into storage, and takes it out again unless the job gets to publish it."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from annotation.jobs.attempt import Attempt
from annotation.services.files import delete_folder, store_folder
from annotation.services.models import folder_prefix, prune


@contextlib.contextmanager
def publishing(attempt: Attempt, folder: Path) -> Iterator[str]:
    """Yields the stored name inside the fenced transaction that must record it."""
    name = store_folder("models", folder, folder_prefix(attempt.corpus))
    try:
        with attempt.fenced():
            yield name
    except BaseException:
        delete_folder(name)
        raise
    prune(attempt.corpus)
