"""The jobs page: what runs in the background, and whether anything is there to run it."""

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from annotation.models import Job, Queue, Role
from annotation.policies import corpus_for
from annotation.selectors.health import health
from annotation.selectors.jobs import listed_jobs, suggestion_failure
from annotation.services import jobs as service
from annotation.views.request import SignedIn

WORK = {
    Queue.SUGGESTIONS: "Suggestions",
    Queue.FILES: "Imports and exports",
    Queue.TRAINING: "Training",
}


def jobs(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    listed, state = listed_jobs(corpus), health()
    page = Paginator(listed.exclude(state__in=Job.ACTIVE), 30).get_page(request.GET.get("page"))
    context = {
        "corpus": corpus,
        "health": state,
        "workers": [(work, state.workers[queue]) for queue, work in WORK.items()],
        "no_worker": not any(state.workers.values()),
        "own_processes": bool(settings.REDIS_URL),
        "suggestion_failure": suggestion_failure(corpus),
        "active": listed.filter(state__in=Job.ACTIVE).reverse(),
        "page": page,
        "rows": [(job, _duration(job), service.can_retry(job)) for job in page],
    }
    return render(request, "operations/jobs.html", context)


def _duration(job: Job) -> str:
    if not (job.started and job.ended):
        return ""
    minutes, seconds = divmod(max(1, round((job.ended - job.started).total_seconds())), 60)
    return f"{minutes} min {seconds} s" if minutes else f"{seconds} s"


@require_POST
def cancel(request: SignedIn, slug: str, pk: int) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    service.cancel(get_object_or_404(corpus.jobs, pk=pk))
    # Other pages show a job's progress too, with this button.
    origin = request.headers.get("Referer", "")
    if url_has_allowed_host_and_scheme(origin, request.get_host()):
        return redirect(origin)
    return redirect("jobs", slug)


@require_POST
def retry(request: SignedIn, slug: str, pk: int) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    service.retry(get_object_or_404(listed_jobs(corpus), pk=pk), request.user)
    return redirect("jobs", slug)
