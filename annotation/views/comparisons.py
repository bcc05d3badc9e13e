"""Comparisons of two models or of several systems: asking for one, and reading it."""

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation.models import Job, Role
from annotation.policies import corpus_for
from annotation.selectors import reports
from annotation.services import comparing
from annotation.views.models import job_context
from annotation.views.query import Id, cleaned
from annotation.views.reports import settings_context
from annotation.views.request import SignedIn
from engine import SYSTEMS

SCORES = ("accuracy", "error_reduction", "character_error_rate", "bleu")


class TwoModels(forms.Form):
    a = Id(required=True)
    b = Id(required=True)


def comparisons(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    done = corpus.comparisons.defer("result").order_by("-pk")
    context = job_context(corpus, Job.Kind.COMPARE) | {
        "versions": list(reports.versions(corpus).exclude(folder="")),
        "systems": SYSTEMS.items(),
        "page": Paginator(done, 10).get_page(request.GET.get("page")),
    }
    return render(request, "learning/comparisons.html", context)


@require_POST
def compare_models(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    a, b = (reports.version_of(corpus, n) for n in cleaned(TwoModels(request.POST)).values())
    comparing.compare_models(a, b, request.user)
    return redirect("comparisons", slug)


@require_POST
def compare_systems(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    comparing.compare_systems(corpus, request.POST.getlist("systems"), request.user)
    return redirect("comparisons", slug)


def comparison(request: SignedIn, slug: str, pk: int) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    found = get_object_or_404(corpus.comparisons, pk=pk)
    result, outcome = found.result, request.GET.get("outcome", "")
    differences = [d for d in result["pair"]["differences"] if outcome in ("", d["outcome"])]
    context = {
        "corpus": corpus,
        "comparison": found,
        "result": result,
        "pair": result["pair"],
        "rows": [
            row
            | {"cells": [(row["scores"][name], row["p_values"][name]) for name in SCORES]}
            | settings_context(row["manifest"])
            for row in result["rows"]
        ],
        "references": [
            (row["name"], [row["scores"][name] for name in SCORES]) for row in result["references"]
        ],
        "rough": result["tokens"] < reports.FEW_TOKENS,
        "outcome": outcome,
        "page": Paginator(differences, 30).get_page(request.GET.get("page")),
    }
    return render(request, "learning/comparison.html", context)
