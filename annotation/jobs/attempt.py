"""One worker's hold on one job. Every write is fenced by the attempt's number."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

from django.conf import settings
from django.db import DatabaseError, OperationalError, connection, transaction
from django.db.models import F
from django.utils import timezone

from annotation.models import Corpus, Job
from annotation.services.jobs import new_lease
from annotation.services.processes import own_folder

REPORT_SECONDS = 0.5
Watcher = Callable[[float, str], None]


class Superseded(Exception):
    """The job was cancelled, or given to another worker."""


class Attempt:
    def __init__(self, job: Job, watcher: Watcher | None = None) -> None:
        self.job = job
        self.params: dict[str, Any] = job.params
        self._watcher = watcher
        self._reported = 0.0
        self._row = Job.objects.filter(pk=job.pk, attempt=job.attempt, state=Job.State.RUNNING)

    @classmethod
    def claim(cls, job_id: int, watcher: Watcher | None = None) -> "Attempt | None":
        """Take the job, unless it is taken or over: a message may be delivered twice."""
        with transaction.atomic():
            claimed = Job.objects.filter(pk=job_id, state=Job.State.QUEUED).update(
                state=Job.State.RUNNING,
                attempt=F("attempt") + 1,
                lease=new_lease(),
                started=timezone.now(),
                progress=0,
                process=own_folder().name,
                by_command=watcher is not None,
            )
            return cls(Job.objects.get(pk=job_id), watcher) if claimed else None

    @property
    def corpus(self) -> Corpus:
        assert self.job.corpus is not None
        return self.job.corpus

    def progress(self, fraction: float, step: str) -> None:
        """Report as often as you like; raises Superseded when the work should stop."""
        if self._watcher:
            self._watcher(fraction, step)
        if time.monotonic() - self._reported >= REPORT_SECONDS:
            self._reported = time.monotonic()
            try:
                self._update(progress=fraction, step=step, lease=new_lease())
            except OperationalError:
                # A database that is busy or restarting is no reason to throw a training away.
                if connection.in_atomic_block:
                    raise
                connection.close_if_unusable_or_obsolete()

    @contextlib.contextmanager
    def fenced(self) -> Iterator[None]:
        """A transaction that runs only while this attempt still holds the job."""
        with transaction.atomic():
            self._update(lease=new_lease())
            yield

    def finish(self, **result: Any) -> None:
        """Call this in the `fenced` block that publishes the work, so that both happen or none."""
        self._update(state=Job.State.DONE, result=result, progress=1, step="", ended=timezone.now())

    def end(self, state: Job.State, error: str = "") -> None:
        self._row.update(state=state, error=error, step="", ended=timezone.now())

    @contextlib.contextmanager
    def heartbeat(self) -> Iterator[None]:
        stop = threading.Event()

        def beat() -> None:
            while not stop.wait(settings.LEASE_SECONDS / 4):
                with contextlib.suppress(DatabaseError):
                    self._row.update(lease=new_lease())
                connection.close()

        threading.Thread(target=beat, daemon=True).start()
        try:
            yield
        finally:
            stop.set()

    def _update(self, **values: Any) -> None:
        if not self._row.update(**values):
            raise Superseded
