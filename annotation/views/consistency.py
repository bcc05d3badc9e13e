"""The consistency page: likely slips in the gold, and those that were found right."""

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotation.models import Dismissal, Role, Slip
from annotation.policies import corpus_for, role_in
from annotation.selectors import findings
from annotation.selectors.lines import lines
from annotation.selectors.rulings import conflict_counts
from annotation.services import dismissing
from annotation.views.query import Id, cleaned
from annotation.views.request import SignedIn

PAGE_ROWS = 100


class DismissalForm(forms.Form):
    message = Id(required=True)
    start = Id(required=True)
    revision = Id(required=True)
    ruling = Id()


def consistency(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug)
    found = findings.findings(corpus, request.GET.get("reason", ""))
    page = Paginator(found, PAGE_ROWS).get_page(request.GET.get("page"))
    shown = lines([finding.place for finding in page], request.user.pk)
    context = {
        "corpus": corpus,
        "page": page,
        "rows": list(zip(page, shown, strict=True)),
        "reasons": findings.Reason.choices,
        "conflicts": conflict_counts(corpus, list(corpus.rulings.all())).total(),
        "dismissed": findings.dismissals(corpus).count(),
        "checked": Slip.objects.filter(corpus=corpus).exists(),
    }
    return render(request, "words/consistency.html", context)


def dismissed(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug)
    page = Paginator(findings.dismissals(corpus), PAGE_ROWS).get_page(request.GET.get("page"))
    rows = list(zip(page, findings.in_context(list(page), request.user.pk), strict=True))
    return render(request, "words/dismissed.html", {"corpus": corpus, "page": page, "rows": rows})


@require_POST
def dismiss(request: SignedIn, slug: str) -> HttpResponse:
    unit = cleaned(DismissalForm(request.POST))
    ruling_id = unit.pop("ruling")
    corpus = corpus_for(request.user, slug, Role.CURATOR if ruling_id else Role.ANNOTATOR)
    ruling = get_object_or_404(corpus.rulings, pk=ruling_id) if ruling_id else None
    dismissing.dismiss(corpus, request.user, ruling=ruling, **unit)
    if not request.accepts("text/html"):
        return HttpResponse(status=204)
    back = (
        reverse("ruling", args=[slug, ruling.pk]) if ruling else reverse("consistency", args=[slug])
    )
    return redirect(f"{back}?{request.GET.urlencode()}")


@require_POST
def restore(request: SignedIn, slug: str, pk: int) -> HttpResponse:
    corpus = corpus_for(request.user, slug)
    dismissal = get_object_or_404(Dismissal, corpus=corpus, pk=pk)
    if dismissal.author_id != request.user.pk and role_in(request.user, corpus) == Role.ANNOTATOR:
        raise PermissionDenied("Only a curator can take back someone else's decision.")
    dismissal.delete()
    messages.success(request, "It will be checked again.")
    return redirect("dismissed", slug)
