"""The list of corpora, and each corpus's overview."""

from django import forms
from django.core.paginator import Paginator
from django.core.validators import RegexValidator
from django.http import HttpResponse
from django.shortcuts import redirect, render

from annotation.formats.options import LANGUAGE_CODE
from annotation.models import Job
from annotation.policies import corpus_for, require_admin, visible_corpora
from annotation.selectors.progress import Progress, corpus_progress, document_progress
from annotation.services.corpora import create_corpus
from annotation.views.request import SignedIn


class CorpusForm(forms.Form):
    name = forms.CharField(max_length=200)
    language = forms.CharField(
        max_length=35,
        required=False,
        validators=[RegexValidator(LANGUAGE_CODE, "Use a code, like de.")],
        help_text="Of the standard that you normalize to: de for Swiss German, sl, nl and so on. "
        "The model gets word lists for it.",
    )


def corpora(request: SignedIn) -> HttpResponse:
    rows = [(c, corpus_progress(c)) for c in visible_corpora(request.user).order_by("name")]
    return render(request, "site/corpora.html", {"rows": rows})


def new_corpus(request: SignedIn) -> HttpResponse:
    require_admin(request.user)
    form = CorpusForm(request.POST or None)
    if form.is_valid():
        return redirect("corpus", create_corpus(by=request.user, **form.cleaned_data).slug)
    return render(request, "site/new_corpus.html", {"form": form})


def overview(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug)
    documents = document_progress(corpus)
    long_jobs = corpus.jobs.filter(kind__in=[Job.Kind.IMPORT, Job.Kind.TRAIN, Job.Kind.REDACT])
    latest = long_jobs.order_by("pk").last()
    context = {
        "corpus": corpus,
        "progress": sum((progress for _, progress in documents), Progress()),
        "begun": corpus.assignments.filter(person=request.user).exists(),
        "page": Paginator(documents, 50).get_page(request.GET.get("page")),
        "jobs": long_jobs.filter(state__in=Job.ACTIVE).order_by("pk"),
        "failed_job": latest if latest and latest.state == Job.State.FAILED else None,
    }
    return render(request, "site/overview.html", context)
