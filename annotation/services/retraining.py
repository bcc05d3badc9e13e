"""Starts training, on request or when it is due."""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from annotation.models import Corpus, Job, TrainingLog
from annotation.selectors.training import training_digest, training_tokens
from annotation.services.jobs import cancel, enqueue
from engine.retraining.schedule import next_training

NIGHT_HOUR = 3
# Train, dev and test often arrive as three imports in a row, and one model should see them all.
SWEEPS_AFTER_IMPORT = 4


def training_log(corpus: Corpus) -> TrainingLog:
    return TrainingLog.objects.get_or_create(corpus=corpus)[0]


@transaction.atomic
def retrain(corpus: Corpus, by: User | None = None, *, announce: bool = True) -> Job:
    """Queue a training. A running one is joined, unless it has missed a change.

    A command that runs the job itself does not `announce` it, and always takes over.
    """
    digest = training_digest(corpus)
    for job in corpus.jobs.filter(kind=Job.Kind.TRAIN, state__in=Job.ACTIVE):
        if not announce or (job.state == Job.State.RUNNING and job.params.get("digest") != digest):
            cancel(job)
    note_attempt(corpus)
    key = f"train:{corpus.pk}"
    return enqueue(Job.Kind.TRAIN, corpus, {"digest": digest}, by=by, key=key, announce=announce)


def note_attempt(corpus: Corpus) -> None:
    """Growth counts from here, so that a failed or cancelled training is not started again."""
    TrainingLog.objects.update_or_create(
        corpus=corpus, defaults={"tried_tokens": training_tokens(corpus)}
    )


def retrain_where_due() -> None:
    settled = timezone.now() - timedelta(seconds=SWEEPS_AFTER_IMPORT * settings.SWEEP_SECONDS)
    busy = Job.objects.filter(
        Q(state__in=Job.ACTIVE) | Q(kind=Job.Kind.IMPORT, ended__gt=settled),
        kind__in=[Job.Kind.TRAIN, Job.Kind.IMPORT, Job.Kind.REDACT],
        corpus__isnull=False,
    )
    automatic = Corpus.objects.exclude(retraining=Corpus.Retraining.MANUAL)
    for corpus in automatic.exclude(pk__in=busy.values("corpus")):
        if _is_due(corpus):
            retrain(corpus)


def _is_due(corpus: Corpus) -> bool:
    log = training_log(corpus)
    if log.night_checked < _last_night():
        TrainingLog.objects.filter(pk=log.pk).update(night_checked=timezone.now())
        return training_digest(corpus) != log.learned and training_tokens(corpus) > 0
    return corpus.retraining == Corpus.Retraining.GROWTH and not tokens_until_training(corpus)


def tokens_until_training(corpus: Corpus) -> int:
    """How much more training gold starts the next training."""
    tried = TrainingLog.objects.filter(corpus=corpus).values_list("tried_tokens", flat=True)
    due = next_training(tried.first() or 0, corpus.retraining_growth)
    return max(due - training_tokens(corpus), 0)


def _last_night() -> datetime:
    shifted = timezone.localtime() - timedelta(hours=NIGHT_HOUR)
    return shifted.replace(hour=NIGHT_HOUR, minute=0, second=0, microsecond=0)
