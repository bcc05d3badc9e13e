"""The page from which a manager runs a model over the whole corpus."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render

from annotation.formats.writing import WRITERS
from annotation.models import Job, Role
from annotation.policies import corpus_for
from annotation.selectors import reports
from annotation.services.normalizing import normalize_everything
from annotation.views.models import job_context
from annotation.views.query import Id, cleaned
from annotation.views.request import SignedIn


class NormalizeForm(forms.Form):
    model = Id(required=True)
    format = forms.CharField()


def normalize(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    if request.method == "POST":
        asked = cleaned(NormalizeForm(request.POST))
        version = reports.version_of(corpus, asked["model"])
        normalize_everything(version, asked["format"], request.user)
        return redirect("normalize", slug)
    context = job_context(corpus, Job.Kind.NORMALIZE) | {
        "versions": reports.versions(corpus).exclude(folder=""),
        "writers": WRITERS.items(),
        "done": corpus.jobs.filter(kind=Job.Kind.NORMALIZE, state=Job.State.DONE).order_by("-pk"),
    }
    return render(request, "learning/normalize.html", context)
