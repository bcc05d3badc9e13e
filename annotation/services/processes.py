"""Which processes on this data folder are alive. The system frees a lock when its holder dies."""

import atexit
import contextlib
import functools
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from filelock import BaseFileLock, FileLock, Timeout

from annotation.errors import Refusal


@functools.cache
def _own_lock() -> BaseFileLock:
    folder = settings.SCRATCH / uuid.uuid4().hex
    folder.mkdir(mode=0o700, parents=True)
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    lock = FileLock(folder / "lock", thread_local=False)
    lock.acquire()
    return lock


def own_folder() -> Path:
    """This process's scratch folder, whose name also stands for the process."""
    return Path(_own_lock().lock_file).parent


@contextlib.contextmanager
def private_temporary_files() -> Iterator[None]:
    """Libraries spool corpus text, which a killed process must not leave in the system's folder."""
    earlier, tempfile.tempdir = tempfile.tempdir, str(own_folder())
    try:
        yield
    finally:
        tempfile.tempdir = earlier


def has_died(name: str) -> bool:
    """False also for a process that this data folder does not know, such as another machine's."""
    path = settings.SCRATCH / name / "lock"
    with contextlib.suppress(Timeout):
        if name and path.exists():
            with FileLock(path).acquire(blocking=False):
                return True
    return False


@contextlib.contextmanager
def sole_use_of_data_folder() -> Iterator[None]:
    lock = FileLock(settings.HOME / "serve.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise Refusal(f"normapp is already running on the data folder {settings.HOME}.") from None
    try:
        yield
    finally:
        lock.release()
