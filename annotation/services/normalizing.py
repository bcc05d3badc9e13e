"""Runs one model over a whole corpus, as a chain of chunks that any worker takes.

The job that people watch holds no worker while its chunks run: it is running, with no lease. A
chunk queues the next one as it starts, so idle workers join in, yet a training never waits behind
more than one queued chunk. The last chunk to end queues the job again, to write the export.
"""

from functools import partial

from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation.errors import Refusal
from annotation.formats.writing import WRITERS
from annotation.models import Job, ModelVersion
from annotation.services.jobs import enqueue, new_lease, ring


def normalize_everything(version: ModelVersion, format: str, by: User | None = None) -> Job:
    corpus = version.corpus
    version.stored_folder()
    if format not in WRITERS:
        raise Refusal(f"Choose one of the formats {', '.join(WRITERS)}.")
    documents = dict(corpus.documents.ready().values_list("pk", "token_count"))
    if not any(documents.values()):
        raise Refusal("This corpus has no text to normalize yet.")
    params = {
        "models": [version.pk],
        "model": version.number,
        "format": format,
        "documents": list(documents),
        "tokens": sum(documents.values()),
    }
    return enqueue(
        Job.Kind.NORMALIZE, corpus, params, by=by, key=f"normalize:{version.pk}:{format}"
    )


def chunks(job: Job) -> QuerySet[Job]:
    own = Job.objects.filter(corpus=job.corpus_id, kind=Job.Kind.NORMALIZE_CHUNK)
    return own.filter(key__startswith=f"chunk:{job.pk}:").order_by("pk")


def queue_chunk(job: Job, document: int, position: int) -> None:
    """The chunk that begins at this passage, unless an earlier attempt has queued it."""
    key = f"chunk:{job.pk}:{document}:{position}"
    if not chunks(job).filter(key=key).exists():
        params = {"job": job.pk, "document": document, "position": position}
        enqueue(Job.Kind.NORMALIZE_CHUNK, job.corpus, params, by=job.requested_by, key=key)


def wait_for_chunks(job: Job) -> None:
    Job.objects.filter(pk=job.pk).update(lease=None, process="", step="Normalizing")


def follow_chunks(job: Job) -> None:
    """Bring the waiting job up to date with its chunks."""
    waiting = Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, lease=None)
    with transaction.atomic():
        # The lock makes the later of two chunks that end together see the earlier one.
        if not waiting.select_for_update().exists():
            return
        own = list(chunks(job))
        stopped = next((c for c in own if not c.active and c.state != Job.State.DONE), None)
        if stopped:
            waiting.update(state=stopped.state, error=stopped.error, ended=timezone.now())
        elif any(chunk.active for chunk in own):
            done = sum(chunk.result.get("tokens", 0) for chunk in own)
            waiting.update(progress=done / job.params["tokens"])
        else:
            waiting.update(state=Job.State.QUEUED, lease=new_lease())
            transaction.on_commit(partial(ring, job))


def tend() -> None:
    """Notice chunks that have failed, and remove the chunks of jobs that have ended."""
    for job in Job.objects.filter(kind=Job.Kind.NORMALIZE, state=Job.State.RUNNING, lease=None):
        follow_chunks(job)
    keys = Job.objects.filter(kind=Job.Kind.NORMALIZE_CHUNK).values_list("key", flat=True)
    owners = Job.objects.filter(pk__in={int(key.split(":")[1]) for key in keys})
    for job in owners.exclude(state__in=Job.ACTIVE):
        delete_chunks(job)


def delete_chunks(job: Job) -> None:
    for chunk in chunks(job):
        chunk.delete()
        if "part" in chunk.result:
            default_storage.delete(chunk.result["part"])


def discard(job: Job) -> None:
    """Delete a job that has ended, with all its output."""
    delete_chunks(job)
    if "file" in job.result:
        default_storage.delete(job.result["file"])
    job.delete()
