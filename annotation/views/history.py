"""The history of a corpus's changes, and taking one back."""

import uuid

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation.models import Changeset
from annotation.policies import corpus_for
from annotation.selectors import history as selectors
from annotation.selectors.concordance import document_names
from annotation.services import undoing
from annotation.views.query import Id, cleaned
from annotation.views.request import SignedIn

KINDS: dict[str, str] = {
    Changeset.Kind.EDIT: "Edit",
    Changeset.Kind.BULK: "Review by word",
    Changeset.Kind.IMPORT: "Import",
    Changeset.Kind.CURATION: "Curation",
    Changeset.Kind.UNDO: "Undo",
}


class Filters(forms.Form):
    author = Id()
    kind = forms.ChoiceField(choices=KINDS, required=False)
    document = Id()


class UndoForm(forms.Form):
    request_id = forms.UUIDField()


def history(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug)
    filters = cleaned(Filters(request.GET))
    rows = selectors.changesets(corpus, **filters)
    page = Paginator(rows, 30).get_page(request.GET.get("page"))
    entries = selectors.entries(list(page), request.user)
    context = {
        "corpus": corpus,
        "page": page,
        "rows": [(entry, KINDS[entry.changeset.kind], uuid.uuid4()) for entry in entries],
        "filtered": any(filters.values()),
        "authors": selectors.authors(corpus).values_list("pk", "username"),
        "kinds": KINDS.items(),
        "documents": document_names(corpus),
    }
    return render(request, "words/history.html", context)


def change(request: SignedIn, slug: str, pk: int) -> HttpResponse:
    corpus = corpus_for(request.user, slug)
    changeset = get_object_or_404(selectors.changesets(corpus), pk=pk)
    revisions = changeset.revisions.order_by("pk").values_list("pk", flat=True)
    page = Paginator(revisions, 30).get_page(request.GET.get("page"))
    context = {
        "corpus": corpus,
        "entry": selectors.entries([changeset], request.user)[0],
        "kind": KINDS[changeset.kind],
        "request_id": uuid.uuid4(),
        "page": page,
        "changed_messages": selectors.changed_messages(page, request.user).values(),
    }
    return render(request, "words/change.html", context)


@require_POST
def undo(request: SignedIn, slug: str, pk: int) -> HttpResponse:
    corpus = corpus_for(request.user, slug)
    changeset = get_object_or_404(selectors.changesets(corpus), pk=pk)
    record = undoing.undo(changeset, request.user, **cleaned(UndoForm(request.POST)))
    return redirect("change", slug, record.pk)
