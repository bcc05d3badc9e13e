"""The manager's view of progress, where documents are given to people."""

from datetime import date, timedelta

from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.formats import date_format

from annotation.models import QualityReport, Role
from annotation.policies import corpus_for
from annotation.selectors.curation import open_questions, waiting
from annotation.selectors.dashboard import contributions, pace
from annotation.selectors.progress import Progress, document_progress
from annotation.services.assignments import reserve
from annotation.services.quality import latest_figures
from annotation.views.charts import Chart
from annotation.views.request import SignedIn

CHART_DAYS = 90
CHART_AGE = timedelta(minutes=5)


def dashboard(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    documents = document_progress(corpus)
    progress = sum((progress for _, progress in documents), Progress())
    page = Paginator(documents, 50).get_page(request.GET.get("page"))
    prefetch_related_objects([document for document, _ in page], "reservations__person")
    report, job = latest_figures(corpus, CHART_AGE)
    context = {
        "corpus": corpus,
        "progress": progress,
        "pace": pace(corpus, progress.tokens - progress.done_tokens),
        "waiting": len(waiting(corpus, request.user)),
        "questions": open_questions(corpus).count(),
        "people": contributions(corpus),
        "page": page,
        "acceptance": report and _acceptance(report),
        "job": job,
    }
    return render(request, "team/dashboard.html", context)


def _acceptance(report: QualityReport) -> Chart | None:
    if not (days := report.figures["acceptance"][-CHART_DAYS:]):
        return None
    return Chart(
        "Suggestions accepted, by day of work",
        "Day",
        "Accepted (%)",
        x=[date_format(date.fromisoformat(day), "j M") for day, _, _ in days],
        series={"Accepted": [100 * accepted / shown for _, accepted, shown in days]},
    )


def assign(request: SignedIn, slug: str, pk: int) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    document = get_object_or_404(corpus.documents.ready(), pk=pk)
    members = User.objects.filter(memberships__corpus=corpus).order_by("username")
    if request.method == "POST":
        names = request.POST.getlist("people")
        reserve(document, members.filter(username__in=names))
        return redirect("team", slug)
    context = {
        "corpus": corpus,
        "document": document,
        "members": members,
        "chosen": set(document.reservations.values_list("person", flat=True)),
    }
    return render(request, "team/assign.html", context)
