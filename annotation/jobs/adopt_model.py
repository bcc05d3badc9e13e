"""Checks an uploaded model and adds it to the corpus. Params: the `upload` in storage."""

import json
from typing import Any

from django.core.files.storage import default_storage

import engine
from annotation.errors import Refusal
from annotation.jobs.assessing import assess
from annotation.jobs.attempt import Attempt
from annotation.jobs.fitting import stage
from annotation.jobs.storing import publishing
from annotation.models import Corpus, ModelVersion
from annotation.selectors.training import gold_data
from annotation.services.archives import unpack
from annotation.services.files import local_path, scratch_folder
from annotation.services.publishing import publish

_VERDICTS = {
    True: "It was uploaded as the starting model.",
    False: "It was uploaded, and may have seen this corpus's dev gold, so only a person can "
    "prefer it to the live model.",
}


def run(attempt: Attempt) -> None:
    try:
        _adopt(attempt)
    except Exception:
        # Raises if the job is no longer ours: the next attempt needs the file.
        with attempt.fenced():
            default_storage.delete(attempt.params["upload"])
        raise
    default_storage.delete(attempt.params["upload"])


def _adopt(attempt: Attempt) -> None:
    corpus = attempt.corpus
    attempt.progress(0, "Checking the model")
    with scratch_folder() as scratch:
        with local_path(attempt.params["upload"]) as archive:
            unpack(archive, scratch)
        model = engine.load(scratch)
        tokens = _claimed_tokens(model.manifest)
        tick = stage(attempt, 0.3, 1, "Writing the report")
        evaluation, mistakes = assess(model, gold_data(corpus), {}, corpus.language, tick)
        with publishing(attempt, scratch) as folder:
            first = Corpus.objects.filter(pk=corpus.pk, live_model=None).exists()
            version = ModelVersion(
                corpus=corpus,
                origin=ModelVersion.Origin.UPLOADED,
                state=ModelVersion.State.ACCEPTED if first else ModelVersion.State.HELD_BACK,
                verdict=_VERDICTS[first],
                folder=folder,
                manifest=model.manifest,
                tokens=tokens,
            )
            publish(version, evaluation, mistakes)
            attempt.finish(model=version.number, live=first, verdict=version.verdict)


def _claimed_tokens(manifest: dict[str, Any]) -> int:
    try:
        # Pages and the API repeat the manifest, so it has to be strict JSON in valid Unicode.
        json.dumps(manifest, allow_nan=False, ensure_ascii=False).encode()
    except ValueError:
        raise Refusal("The model's manifest holds an invalid number or character.") from None
    tokens = manifest["data"].get("tokens")
    if not isinstance(tokens, int) or not 0 <= tokens < 2**31:
        raise Refusal("The model's manifest does not say how many tokens it learned from.")
    return tokens
