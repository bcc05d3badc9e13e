"""Rulings, which curators make, and the gold that conflicts with each."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation.errors import Refusal
from annotation.models import Corpus, Role
from annotation.models.source import KEY_LENGTH
from annotation.policies import corpus_for
from annotation.selectors.findings import in_context
from annotation.selectors.rulings import conflict_counts, conflicts
from annotation.services.rulings import change_ruling, make_ruling
from annotation.views.request import SignedIn


class Words(forms.CharField):
    def __init__(self, label: str) -> None:
        text = forms.TextInput({"class": "text", "spellcheck": "false", "autocomplete": "off"})
        super().__init__(label=label, max_length=KEY_LENGTH, widget=text)

    def to_python(self, value: str | None) -> str:
        return " ".join((value or "").split())


class ChangeForm(forms.Form):
    target = Words("Normalization")
    reason = forms.CharField(max_length=1000, help_text="Annotators see it at the word.")


class RulingForm(ChangeForm):
    word = Words("Original spelling")
    field_order = ["word"]


def _corpus(request: SignedIn, slug: str) -> Corpus:
    return corpus_for(request.user, slug, Role.CURATOR if request.POST else Role.ANNOTATOR)


def rulings(request: SignedIn, slug: str) -> HttpResponse:
    corpus = _corpus(request, slug)
    form = RulingForm(request.POST or None, initial=request.GET.dict())
    if form.is_valid():
        try:
            return redirect(
                "ruling", slug, make_ruling(corpus, request.user, **form.cleaned_data).pk
            )
        except Refusal as refusal:
            form.add_error("word", str(refusal))
    everything = list(corpus.rulings.select_related("author").order_by("source_key"))
    counts = conflict_counts(corpus, everything)
    rows = [(ruling, counts[ruling.source_key]) for ruling in everything]
    rows.sort(key=lambda row: not row[1])
    page = Paginator(rows, 100).get_page(request.GET.get("page"))
    return render(request, "words/rulings.html", {"corpus": corpus, "page": page, "form": form})


def ruling(request: SignedIn, slug: str, pk: int) -> HttpResponse:
    corpus = _corpus(request, slug)
    found = get_object_or_404(corpus.rulings, pk=pk)
    form = ChangeForm(
        request.POST or None, initial={"target": found.target, "reason": found.reason}
    )
    if form.is_valid():
        change_ruling(found, request.user, **form.cleaned_data)
        messages.success(request, "The ruling is changed.")
        return redirect("ruling", slug, pk)
    page = Paginator(conflicts(found), 50).get_page(request.GET.get("page"))
    context = {
        "corpus": corpus,
        "ruling": found,
        "form": form,
        "page": page,
        "lines": in_context(list(page), request.user.pk),
    }
    return render(request, "words/ruling.html", context)


@require_POST
def remove_ruling(request: SignedIn, slug: str, pk: int) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.CURATOR)
    get_object_or_404(corpus.rulings, pk=pk).delete()
    messages.success(request, "The ruling is removed. No gold has changed.")
    return redirect("rulings", slug)
