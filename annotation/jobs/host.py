"""Runs the training queue's jobs in a process of their own, which ends when it has been idle.

Python keeps the gigabyte that a training took, and only the end of a process gives it back. Run
as a module, this is that process: it reads a job's id per line and answers each with a line.
"""

import contextlib
import os
import queue
import signal
import subprocess
import sys
import threading

from annotation.children import start_child
from annotation.garbage import collect_rarely

IDLE_SECONDS = 20


class Host:
    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._idle = threading.Timer(IDLE_SECONDS, self.stop)
        self._lock = threading.Lock()

    def run(self, job_id: int) -> None:
        """Returns when the job ends or the process dies; the sweep sees to a lost job."""
        self._idle.cancel()
        with self._lock:
            if self.process is None or self.process.poll() is not None:
                self.process = start_child(__name__, stdout=subprocess.PIPE, bufsize=0)
            assert self.process.stdin and self.process.stdout
            with contextlib.suppress(BrokenPipeError):
                self.process.stdin.write(b"%d\n" % job_id)
            if not self.process.stdout.readline():
                self.process.wait()
        self._idle = threading.Timer(IDLE_SECONDS, self.stop)
        self._idle.daemon = True
        self._idle.start()

    def stop(self) -> None:
        with self._lock:
            if self.process:
                self.process.communicate()
                self.process = None


def _serve() -> None:
    # Ctrl+C is the worker's to handle, and a library's chatter must not pass for an answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers = os.dup(1)
    os.dup2(2, 1)
    ids: queue.SimpleQueue[int] = queue.SimpleQueue()

    def listen() -> None:
        for line in sys.stdin:
            ids.put(int(line))
        # The worker has let go or has died. Jobs are safe against an end at any moment.
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()

    import django
    from django.db import close_old_connections

    collect_rarely()
    django.setup()
    from annotation.jobs.runner import run_job

    while True:
        job_id = ids.get()
        close_old_connections()
        run_job(job_id)
        os.write(answers, b"\n")


if __name__ == "__main__":
    _serve()
