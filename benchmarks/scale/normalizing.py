"""Has the real workers normalize a corpus, and watches their time and memory."""

import contextlib
import subprocess
import time
from collections.abc import Callable, Iterator
from typing import Any

import psutil
from django.db import transaction

from annotation.models import Corpus, Job, ModelVersion, Pulse
from annotation.services.normalizing import normalize_everything
from benchmarks.stack import NORMAPP


def finished(job: Job, meanwhile: Callable[[], None] = lambda: None) -> Job:
    while job.active:
        meanwhile()
        time.sleep(0.2)
        job.refresh_from_db()
    if job.state != Job.State.DONE:
        raise RuntimeError(f"{job.kind} ended as {job.state}: {job.error}")
    return job


def idle() -> None:
    while Job.objects.filter(state__in=Job.ACTIVE).exists():
        time.sleep(0.2)


def _live_model(corpus: Corpus) -> ModelVersion:
    corpus.refresh_from_db()
    assert corpus.live_model
    return corpus.live_model


@contextlib.contextmanager
def training_worker() -> Iterator[None]:
    known = list(Pulse.objects.values_list("pk", flat=True))
    with subprocess.Popen([*NORMAPP, "worker", "--queue", "training"]) as worker:
        try:
            while not Pulse.objects.exclude(pk__in=known).exists():
                time.sleep(0.2)
            yield
        finally:
            worker.kill()


def everything(model: ModelVersion, format: str) -> tuple[float, int]:
    """Export all messages: the seconds, and the sampled peak in MB of the worker's processes."""
    peak, start = 0, time.monotonic()

    def sample() -> None:
        nonlocal peak
        with contextlib.suppress(psutil.Error):
            processes = psutil.Process().children(recursive=True)
            peak = max(peak, sum(process.memory_info().rss for process in processes))

    finished(normalize_everything(model, format), sample)
    return time.monotonic() - start, round(peak / 1e6)


def with_one_and_two_workers(corpus: Corpus, tokens: int) -> dict[str, Any]:
    """On the last chats that hold this many tokens, or on everything if `tokens` is 0."""
    sizes: dict[int, int] = {}
    chats = corpus.documents.filter(format="whatsapp") if tokens else corpus.documents.all()
    for pk, count in chats.order_by("-pk").values_list("pk", "token_count"):
        if not tokens or sum(sizes.values()) < tokens:
            sizes[pk] = count

    def seconds() -> float:
        idle()
        start = time.monotonic()
        with transaction.atomic():
            job = normalize_everything(_live_model(corpus), "tsv")
            job.params |= {"documents": sorted(sizes), "tokens": sum(sizes.values())}
            job.save(update_fields=["params"])
        finished(job)
        return round(time.monotonic() - start, 1)

    def fresh_start() -> None:
        """A model remembers the words that it has decoded, which would favour the second run."""
        idle()
        for process in psutil.Process().children(recursive=True):
            if "annotation.jobs.host" in process.cmdline():
                process.kill()
        time.sleep(1)

    fresh_start()
    one = seconds()
    fresh_start()
    with training_worker():
        two = seconds()
    return {
        "normalize_tokens": sum(sizes.values()),
        "normalize_one_worker_seconds": one,
        "normalize_two_workers_seconds": two,
    }
