"""A corpus's jobs, as its managers follow them."""

from django.db.models import QuerySet

from annotation.models import Corpus, Job


def listed_jobs(corpus: Corpus) -> QuerySet[Job]:
    """Newest first, without routine work and the parts of a larger job."""
    hidden = (*Job.ROUTINE, Job.Kind.NORMALIZE_CHUNK)
    return corpus.jobs.exclude(kind__in=hidden).select_related("requested_by").order_by("-pk")


def suggestion_failure(corpus: Corpus) -> Job | None:
    """The latest attempt at suggestions, if it failed."""
    ended = corpus.jobs.filter(kind=Job.Kind.SUGGEST, state__in=[Job.State.DONE, Job.State.FAILED])
    latest = ended.order_by("pk").last()
    return latest if latest and latest.state == Job.State.FAILED else None
