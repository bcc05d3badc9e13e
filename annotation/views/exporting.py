"""Exporting in the browser."""

from django import forms
from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from annotation.formats.writing import WRITERS
from annotation.models import Corpus, Document, Gold, Job, Role, Split
from annotation.policies import corpus_for
from annotation.selectors import downloads
from annotation.selectors.exports import Selection
from annotation.services.exporting import start_export
from annotation.views.import_choices import EMOJI_CHOICES
from annotation.views.request import SignedIn


class ExportForm(forms.Form):
    format = forms.ChoiceField(choices=[(name, writer.label) for name, writer in WRITERS.items()])
    person = forms.ChoiceField(
        label="Content",
        required=False,
        help_text="Only finished messages are exported, and never a suggestion. A person’s answer"
        " to a message that is annotated twice is left out until the second answer is in.",
    )
    split = forms.ChoiceField(choices=[("", "All"), *Split.choices], required=False)
    documents = forms.ModelMultipleChoiceField(
        Document.objects.none(), required=False, help_text="Select none to export all."
    )
    emoji = forms.ChoiceField(choices=EMOJI_CHOICES, required=False)
    drop_links = forms.BooleanField(label="Leave out links", required=False)

    def __init__(self, corpus: Corpus, request: SignedIn) -> None:
        super().__init__(request.POST or None)
        people = User.objects.filter(Exists(corpus.changesets.filter(author=OuterRef("pk"))))
        names = people.order_by("username").values_list("username", flat=True)
        versions = [("", "The gold"), *((name, f"{name}’s versions") for name in names)]
        documents = corpus.documents.ready()
        self.fields["person"].choices = versions  # type: ignore[attr-defined]
        self.fields["documents"].queryset = documents  # type: ignore[attr-defined]


def export(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    form = ExportForm(corpus, request)
    if form.is_valid():
        chosen = dict(form.cleaned_data)
        chosen["documents"] = [document.pk for document in chosen["documents"]]
        start_export(corpus, chosen.pop("format"), Selection(**chosen), request.user)
        return redirect("export", slug)
    jobs = corpus.jobs.filter(kind=Job.Kind.EXPORT).order_by("-pk")[:10]
    shown = [j for j in jobs if j.state != j.State.DONE or downloads.may_download(j, request.user)]
    has_gold = Gold.objects.of(corpus).exists()
    context = {"corpus": corpus, "form": form, "jobs": shown, "has_gold": has_gold}
    return render(request, "files/export.html", context)


def download(request: SignedIn, slug: str, pk: int) -> HttpResponseBase:
    return downloads.download(corpus_for(request.user, slug, Role.MANAGER), pk, request.user)
