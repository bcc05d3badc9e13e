"""Keeps the child processes running, and ends them all together."""

import contextlib
import logging
import os
import signal
import subprocess
import time
from typing import NoReturn, Self

from annotation.children import start_child

RESTART_PAUSE_SECONDS = 1
logger = logging.getLogger(__name__)


class Supervisor:
    def __init__(self) -> None:
        self._children: dict[tuple[str, ...], subprocess.Popen[bytes]] = {}

    def start(self, *command: str) -> subprocess.Popen[bytes]:
        """Run a `normapp` command."""
        # A process group of its own: Ctrl+C reaches the supervisor alone.
        self._children[command] = child = start_child("normapp.child", *command, process_group=0)
        return child

    def watch(self) -> NoReturn:
        """Start each command again whenever it dies."""
        while True:
            time.sleep(RESTART_PAUSE_SECONDS)
            for command, child in list(self._children.items()):
                if (status := child.poll()) is not None:
                    logger.warning("`%s` ended with %s; restarting", " ".join(command), status)
                    self.start(*command)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # Jobs and saves are safe against a kill at any moment, so nobody has to wait for one.
        for child in self._children.values():
            if child.poll() is None:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(child.pid, signal.SIGKILL)
        for child in self._children.values():
            child.wait()
