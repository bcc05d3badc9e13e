"""Trains a model on the corpus's gold, reports on it, and promotes it if it is no worse."""

from pathlib import Path

import engine
from annotation.jobs.assessing import assess
from annotation.jobs.attempt import Attempt
from annotation.jobs.fitting import stage, standard_texts, training_data
from annotation.jobs.judging import judge
from annotation.jobs.storing import publishing
from annotation.models import Corpus, ModelVersion, TrainingLog
from annotation.selectors.training import GoldData, training_digest
from annotation.services.files import scratch_folder
from annotation.services.priorities import store_priorities
from annotation.services.publishing import publish
from annotation.services.retraining import note_attempt
from annotation.services.slips import find_slips, store_slips
from engine.retraining.promotion import tokens_right

FITTED = 0.88
"""The share of the job that fitting takes."""


def run(attempt: Attempt) -> None:
    corpus = attempt.corpus
    note_attempt(corpus)
    digest = training_digest(corpus)
    data = training_data(attempt)
    with scratch_folder() as scratch:
        held_out = _fit(attempt, data, scratch / "model")
        # Everything is measured on the model as it loads, which is the one that people will get.
        model = engine.load(scratch / "model")
        cross_fitted = dict(zip(data.train, held_out, strict=True)) if held_out else {}
        gold = {data.revisions[pk]: data.train[pk] for pk in cross_fitted}
        estimates = tokens_right(gold, held_out)

        tick = stage(attempt, FITTED, 0.94, "Writing the report")
        evaluation, mistakes = assess(model, data, cross_fitted, corpus.language, tick)
        evaluation.estimates = list(estimates.items())
        slips = find_slips(corpus, data.train, held_out) if held_out else []
        attempt.progress(0.94, "Choosing what to annotate next")
        store_priorities(corpus)
        corpus.refresh_from_db(fields=["live_model"])
        tick = stage(attempt, 0.96, 0.96, "Comparing with the live model")
        passed, verdict = judge(model, estimates, corpus.live_model, data, tick)

        with publishing(attempt, scratch / "model") as folder:
            if not Corpus.objects.filter(pk=corpus.pk, live_model=corpus.live_model).exists():
                passed, verdict = False, "Another model was made live while it was being judged."
            version = ModelVersion(
                corpus=corpus,
                state=ModelVersion.State.ACCEPTED if passed else ModelVersion.State.HELD_BACK,
                verdict=verdict,
                folder=folder,
                manifest=model.manifest,
                tokens=model.manifest["data"]["tokens"],
                left_out=len(data.left_out),
                last_revision=data.last_revision,
            )
            publish(version, evaluation, mistakes)
            if held_out:
                store_slips(version, slips)
            TrainingLog.objects.filter(corpus=corpus).update(learned=digest)
            attempt.finish(model=version.number, live=passed, verdict=verdict)


def _fit(attempt: Attempt, data: GoldData, folder: Path) -> list[list[engine.Suggestion]]:
    """Save a new model and return its cross-fitted output, if the system has any.

    It gets no dev gold to tune on, which thus stays a fair judge between models.
    """
    with standard_texts(attempt.corpus, data) as texts:
        model = engine.fit(
            list(data.train.values()),
            language=attempt.corpus.language,
            system=attempt.corpus.system,
            texts=texts,
            progress=lambda done, step: attempt.progress(FITTED * done, step),
        )
    model.save(folder)
    return model.held_out or []
