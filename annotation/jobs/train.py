"""Trains a model on the corpus's gold and makes it the live one."""

from django.db.models import Max

import engine
from annotation.jobs.attempt import Attempt
from annotation.models import Corpus, ModelVersion
from annotation.selectors.training import gold_data
from annotation.services.files import scratch_folder, store_folder


def run(attempt: Attempt) -> None:
    corpus = attempt.corpus
    data = gold_data(corpus)
    model = engine.fit(
        list(data.train.values()),
        language=corpus.language,
        system=corpus.system,
        progress=attempt.progress,
    )
    with scratch_folder() as scratch:
        model.save(scratch / "model")
        folder = store_folder("models", scratch / "model")
    with attempt.fenced():
        last = corpus.model_versions.aggregate(number=Max("number", default=0))["number"]
        version = ModelVersion.objects.create(
            corpus=corpus,
            number=last + 1,
            folder=folder,
            manifest=model.manifest,
            last_revision=data.last_revision,
        )
        Corpus.objects.filter(pk=corpus.pk).update(live_model=version)
        attempt.finish(model=version.number)
