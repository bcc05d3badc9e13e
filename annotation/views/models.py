"""The list of a corpus's models, and what a manager does with one."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from annotation.models import Corpus, Job, Role
from annotation.policies import corpus_for
from annotation.selectors import reports
from annotation.services import archives, retraining
from annotation.services.models import activate
from annotation.views.query import cleaned
from annotation.views.report_charts import learning_chart
from annotation.views.request import SignedIn


class UploadForm(forms.Form):
    archive = forms.FileField()


def job_context(corpus: Corpus, *kinds: str) -> dict[str, Any]:
    """For `learning/jobs.html`: the active jobs of these kinds, and the last one if it failed."""
    jobs = corpus.jobs.filter(kind__in=kinds).order_by("pk")
    last = jobs.last()
    return {
        "corpus": corpus,
        "jobs": list(jobs.filter(state__in=Job.ACTIVE)),
        "failed_job": last if last and last.state == Job.State.FAILED else None,
    }


def models(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    versions = reports.versions(corpus)
    newest = versions.filter(origin="trained").first()
    context = job_context(corpus, Job.Kind.TRAIN, Job.Kind.ADOPT) | {
        "page": Paginator(versions, 25).get_page(request.GET.get("page")),
        "curve": newest and learning_chart(reports.learning_curve(newest)),
        "tokens_to_go": retraining.tokens_until_training(corpus),
        "few_tokens": reports.FEW_TOKENS,
        "megabytes": archives.MAX_MEGABYTES,
    }
    return render(request, "learning/models.html", context)


@require_POST
def retrain(request: SignedIn, slug: str) -> HttpResponse:
    retraining.retrain(corpus_for(request.user, slug, Role.MANAGER), request.user)
    return redirect("models", slug)


@require_POST
def make_live(request: SignedIn, slug: str, number: int) -> HttpResponse:
    activate(reports.version_of(corpus_for(request.user, slug, Role.MANAGER), number))
    messages.success(request, f"Suggestions now come from model {number}.")
    return redirect("models", slug)


def download(request: SignedIn, slug: str, number: int) -> FileResponse:
    version = reports.version_of(corpus_for(request.user, slug, Role.MANAGER), number)
    return FileResponse(
        archives.archive_of(version), as_attachment=True, filename=f"{slug}-model-{number}.zip"
    )


@require_POST
def upload(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    archive = cleaned(UploadForm(request.POST, request.FILES))["archive"]
    archives.upload_model(corpus, archive, request.user)
    return redirect("models", slug)
