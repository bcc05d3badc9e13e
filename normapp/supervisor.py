"""Keeps the child processes running, and ends them all together."""

import contextlib
import logging
import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

import psutil

RESTART_PAUSE_SECONDS = 2
logger = logging.getLogger(__name__)


def supervise(commands: Sequence[Sequence[str]], stop: threading.Event) -> None:
    """Run each `normapp` command, again whenever it dies, until `stop` is set."""
    children = [_start(command) for command in commands]
    try:
        while not stop.wait(RESTART_PAUSE_SECONDS):
            for index, command in enumerate(commands):
                if (status := children[index].poll()) is not None:
                    logger.warning("`%s` ended with %s; restarting", " ".join(command), status)
                    children[index] = _start(command)
    finally:
        # Jobs and saves are safe against a kill at any moment, so nobody has to wait for one.
        for process in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        for child in children:
            child.wait()


def _start(command: Sequence[str]) -> subprocess.Popen[bytes]:
    search_path = [str(Path(__file__).parent.parent), os.environ.get("PYTHONPATH")]
    # -P: a stray engine.py in the working directory must not shadow the package.
    # A process group of its own: Ctrl+C reaches the supervisor alone.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "normapp.child", *command],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, search_path))},
        stdin=subprocess.PIPE,
        process_group=0,
    )
