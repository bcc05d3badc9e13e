"""The error browser: a model's mistakes in context, each with a type that a person may set."""

from django import forms
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render

from annotation.models import Role
from annotation.policies import corpus_for
from annotation.selectors import reports
from annotation.views.query import cleaned
from annotation.views.request import SignedIn

FAMILIARITIES = ("seen", "ambiguous", "unseen")
ORDERS = {"": ("pk",), "confidence": ("-confidence", "pk")}


class Filters(forms.Form):
    type = forms.CharField(required=False, max_length=5)
    familiarity = forms.ChoiceField(required=False, choices=[(f, f) for f in FAMILIARITIES])
    word = forms.CharField(required=False)
    order = forms.ChoiceField(required=False, choices=[(order, order) for order in ORDERS])


def mistakes(request: SignedIn, slug: str, number: int) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    version = reports.version_of(corpus, number)
    filters = cleaned(Filters(request.GET))
    found = version.mistakes.filter(
        **{f: filters[f] for f in ("type", "familiarity") if filters[f]}
    )
    if word := filters["word"]:
        found = found.filter(Q(source=word) | Q(gold=word) | Q(predicted=word))
    found = found.select_related("message", "typed_by").order_by(*ORDERS[filters["order"]])
    context = {
        "corpus": corpus,
        "version": version,
        "filters": filters,
        "familiarities": FAMILIARITIES,
        "error_types": reports.error_types(version),
        "page": Paginator(found, 50).get_page(request.GET.get("page")),
    }
    return render(request, "learning/mistakes.html", context)
