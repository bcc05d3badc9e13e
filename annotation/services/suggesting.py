"""Asks the suggestion worker for a model's output."""

import time
from collections.abc import Sequence

from annotation.errors import Refusal
from annotation.models import Corpus, Job, ModelVersion, Passage
from annotation.models.machine import suggestion_from_json
from annotation.services.jobs import enqueue
from engine.core.suggestions import Suggestion

ASK_SECONDS = 30


def presuggest(corpus: Corpus, passages: Sequence[Passage]) -> Job | None:
    """Have the live model suggest for passages that people are about to open."""
    ids = [passage.pk for passage in passages if not passage.blind]
    if not ids or corpus.live_model_id is None:
        return None
    key = f"suggest:{corpus.live_model_id}:{ids[0]}:{ids[-1]}:{len(ids)}"
    return enqueue(Job.Kind.SUGGEST, corpus, {"passages": ids}, key=key)


def ask(
    model: ModelVersion,
    messages: Sequence[Sequence[str]],
    *,
    merges: bool = True,
    seconds: float = ASK_SECONDS,
) -> list[list[Suggestion]]:
    """Wait for a model's suggestions for any tokens; the text is not kept."""
    params = {"model": model.pk, "messages": messages, "merges": merges}
    job = enqueue(Job.Kind.ASK, model.corpus, params)
    deadline = time.monotonic() + seconds
    try:
        while job.active and time.monotonic() < deadline:
            time.sleep(0.02)
            job.refresh_from_db(fields=["state", "result", "error"])
    finally:
        Job.objects.filter(pk=job.pk).delete()
    if job.state != Job.State.DONE:
        raise Refusal(job.error or "No worker answered. Try again in a moment.")
    return [[*map(suggestion_from_json, units)] for units in job.result["suggestions"]]
