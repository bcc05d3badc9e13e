"""The quality statement, the figures behind it, and the audit."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from annotation.errors import Refusal
from annotation.models import Role
from annotation.policies import corpus_for
from annotation.selectors.anchoring import MIN_PASSAGES
from annotation.selectors.audits import unchecked
from annotation.selectors.disagreements import disagreements
from annotation.selectors.statement import statement
from annotation.services.quality import give_up_audit, latest_figures, start_audit
from annotation.views.request import SignedIn

MAX_AUDIT = 5000
KINDS = {"all": "All", "assisted": "With suggestions", "blind": "Blind"}


class AuditForm(forms.Form):
    size = forms.IntegerField(label="Messages", initial=200, min_value=1, max_value=MAX_AUDIT)


def quality(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    report, job = latest_figures(corpus)
    context: dict[str, object] = {
        "corpus": corpus,
        "report": report,
        "job": job,
        "unchecked": unchecked(corpus).count(),
        "form": AuditForm(),
        "min_passages": MIN_PASSAGES,
    }
    if report:
        figures = report.figures
        by_kind = figures["agreement"]
        context |= {
            "figures": figures,
            "statement": statement(figures),
            "agreement": [(KINDS[k], by_kind[k]) for k in KINDS if k in by_kind] + figures["pairs"],
            "disagreements": list(disagreements(figures["disagreements"])),
        }
    return render(request, "team/quality.html", context)


@require_POST
def audit(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    form = AuditForm(request.POST)
    if "give_up" in request.POST:
        give_up_audit(corpus)
    elif form.is_valid():
        start_audit(corpus, form.cleaned_data["size"])
    else:
        raise Refusal(f"An audit draws from 1 to {MAX_AUDIT:,} messages.")
    return redirect("quality", slug)
