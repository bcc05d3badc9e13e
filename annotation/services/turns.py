"""Lets saves in between a long job's transactions: SQLite has one writer, and no queue for others.

Whoever waits for the write lock says so with a shared lock on the data folder.
"""

import contextlib
import fcntl
import os
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

from django.conf import settings
from django.db import connection

# So that a team that never stops saving cannot hold a job up for good.
LONGEST_PAUSE_SECONDS = 0.2
TURN_SECONDS = 1
_TAKING_THE_LOCK = ("BEGIN", "INSERT", "UPDATE", "DELETE")
# SQLite sleeps ever longer between its tries, so a process's threads take turns at trying.
_trying = threading.Lock()


def let_others_write() -> None:
    """Wait until nobody is waiting for the write lock."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    deadline = time.monotonic() + LONGEST_PAUSE_SECONDS
    while time.monotonic() < deadline:
        with contextlib.suppress(BlockingIOError), _folder_lock(fcntl.LOCK_EX | fcntl.LOCK_NB):
            return
        time.sleep(0.002)


def announce_writes(connection: Any, **_: object) -> None:
    """For the signal `connection_created`, which comes again with each reconnection."""
    if connection.vendor == "sqlite" and _announced not in connection.execute_wrappers:
        # In front, since `execute_wrapper` removes the last one when its block ends.
        connection.execute_wrappers.insert(0, _announced)


def _announced(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
    if context["connection"].in_atomic_block or not sql.startswith(_TAKING_THE_LOCK):
        return execute(sql, params, many, context)
    with _folder_lock(fcntl.LOCK_SH), contextlib.ExitStack() as turn:
        if _trying.acquire(timeout=TURN_SECONDS):
            turn.callback(_trying.release)
        return execute(sql, params, many, context)


@contextlib.contextmanager
def _folder_lock(kind: int) -> Iterator[None]:
    folder = os.open(settings.HOME, os.O_RDONLY)
    try:
        fcntl.flock(folder, kind)
        yield
    finally:
        os.close(folder)
