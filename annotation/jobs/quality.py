"""Counts a corpus's quality figures and stores them for the pages."""

from annotation.jobs.attempt import Attempt
from annotation.models import QualityReport
from annotation.selectors.quality import count_figures, fingerprint


def run(attempt: Attempt) -> None:
    corpus = attempt.corpus
    attempt.progress(0.1, "Reading everybody's work")
    # The fingerprint first, so that work saved during the count makes the figures stale.
    values = {"fingerprint": fingerprint(corpus), "figures": count_figures(corpus)}
    with attempt.fenced():
        QualityReport.objects.update_or_create(corpus=corpus, defaults=values)
        attempt.finish()
