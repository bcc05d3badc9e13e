"""Normalizes some passages for a `normalize` job. Params: that `job`, `document` and `position`.

Its part has a JSON line per message: the id, then the gold's revision id or the model's units.
"""

import json
from collections.abc import Iterator
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.models import F

from annotation.jobs.attempt import Attempt, Superseded
from annotation.jobs.fitting import stage
from annotation.jobs.loading import load_model, suggest_all
from annotation.models import Job, Message, Passage, State
from annotation.services import normalizing
from annotation.services.files import store_file

CHUNK_TOKENS = 50_000
CHUNK_PASSAGES = 1000


def run(attempt: Attempt) -> None:
    job = Job.objects.filter(pk=attempt.params["job"], state__in=Job.ACTIVE).first()
    if job is None:
        attempt.end(Job.State.CANCELLED)
        return
    passages, following = _passages(attempt, set(job.params["documents"]))
    if following:
        with attempt.fenced():
            normalizing.queue_chunk(job, following.document_id, following.position)
    lines = "".join(f"{json.dumps(row)}\n" for row in _rows(attempt, job, passages))
    part = store_file("exports", ContentFile(lines.encode()))
    try:
        with attempt.fenced():
            attempt.finish(part=part, tokens=sum(passage.token_count for passage in passages))
            normalizing.follow_chunks(job)
    except Superseded:
        default_storage.delete(part)
        raise


def _passages(attempt: Attempt, documents: set[int]) -> tuple[list[Passage], Passage | None]:
    """This chunk's passages, and the first of the next chunk."""
    document, position = attempt.params["document"], attempt.params["position"]
    taken: list[Passage] = []
    tokens = 0
    # Adding 0 keeps SQLite from sorting all of the corpus's passages for each chunk.
    own = Passage.objects.alias(of=F("corpus") + 0).filter(of=attempt.corpus.pk)
    onward = own.filter(document__gte=document).exclude(document=document, position__lt=position)
    passages = onward.order_by("document", "position")
    for index, passage in enumerate(passages[: CHUNK_PASSAGES + 1]):
        if tokens >= CHUNK_TOKENS or index == CHUNK_PASSAGES:
            return taken, passage
        if passage.document_id in documents:
            taken.append(passage)
            tokens += passage.token_count
    return taken, None


def _rows(attempt: Attempt, job: Job, passages: list[Passage]) -> Iterator[list[Any]]:
    messages = Message.objects.filter(passage__in=passages, token_count__gt=0)
    rows = list(
        messages.exclude(gold__state=State.EXCLUDED)
        .order_by("document", "pk")
        .values_list("pk", "gold__revision", "text", "spans")
    )
    model = load_model(attempt.corpus.model_versions.get(pk=job.params["models"][0]))
    waiting = ([text[a:b] for a, b in spans] for _, gold, text, spans in rows if not gold)
    suggested = iter(suggest_all(model, waiting, stage(attempt, 0, 1, "Normalizing")))
    for pk, gold, *_ in rows:
        if gold:
            yield [pk, gold]
        else:
            units = next(suggested)
            yield [pk, [[s.start, s.end, s.unit.target, round(s.confidence, 4)] for s in units]]
