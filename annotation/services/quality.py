"""Starts what the quality figures need: the model's forecasts, audits and the count itself."""

import random
from datetime import timedelta

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from annotation.errors import Refusal
from annotation.models import Audit, AuditItem, Corpus, Gold, Job, QualityReport, Revision
from annotation.selectors.anchoring import lacking_forecasts
from annotation.selectors.audits import unchecked
from annotation.selectors.quality import fingerprint
from annotation.services.jobs import enqueue

FRESH = timedelta(seconds=10)
RETRY_AFTER = timedelta(minutes=5)


def forecast_if_needed() -> None:
    for corpus in Corpus.objects.exclude(live_model=None).select_related("live_model"):
        if lacking_forecasts(corpus).exists() and not _failure(corpus, Job.Kind.FORECAST):
            enqueue(Job.Kind.FORECAST, corpus, key=f"forecast:{corpus.pk}")


def latest_figures(
    corpus: Corpus, fresh: timedelta = FRESH
) -> tuple[QualityReport | None, Job | None]:
    """The stored figures and, if they are out of date, the job that counts them or failed to."""
    report = QualityReport.objects.filter(corpus=corpus).first()
    if report and (
        report.counted > timezone.now() - fresh or report.fingerprint == fingerprint(corpus)
    ):
        return report, None
    failed = _failure(corpus, Job.Kind.QUALITY)
    return report, failed or enqueue(Job.Kind.QUALITY, corpus, key=f"quality:{corpus.pk}")


def _failure(corpus: Corpus, kind: str) -> Job | None:
    ended = corpus.jobs.filter(kind=kind, ended__gt=timezone.now() - RETRY_AFTER)
    return ended.exclude(state=Job.State.DONE).last()


@transaction.atomic
def start_audit(corpus: Corpus, size: int) -> Audit:
    Corpus.objects.select_for_update(no_key=True).get(pk=corpus.pk)
    if unchecked(corpus).exists():
        raise Refusal("An audit is under way. Finish it or give it up first.")
    gold = list(Gold.objects.usable(corpus).values_list("message", "revision"))
    if not gold:
        raise Refusal("There is no gold to audit yet.")
    last = Revision.objects.aggregate(last=Max("pk"))["last"]
    audit = corpus.audits.create(population=len(gold), last_revision=last)
    AuditItem.objects.bulk_create(
        AuditItem(audit=audit, message_id=message, revision_id=revision)
        for message, revision in random.sample(gold, min(size, len(gold)))
    )
    return audit


def give_up_audit(corpus: Corpus) -> None:
    """The corrections made so far stay. A finished audit cannot be taken back."""
    corpus.audits.filter(pk__in=unchecked(corpus).values("audit")).delete()
