"""Starts training, on request or when it is due."""

from django.contrib.auth.models import User

from annotation.models import Corpus, Job
from annotation.services.jobs import enqueue


def retrain(corpus: Corpus, by: User | None = None, *, announce: bool = True) -> Job:
    return enqueue(Job.Kind.TRAIN, corpus, by=by, key=f"train:{corpus.pk}", announce=announce)
