"""Late redaction and withdrawn consent."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from annotation.errors import Refusal
from annotation.models import Corpus, Document, Job, Role
from annotation.policies import corpus_for
from annotation.selectors.redaction import related_forms
from annotation.services.erasing import request_deletion, request_erasure
from annotation.views.request import SignedIn

SUGGESTED_SPEAKERS = 500


class WordForm(forms.Form):
    word = forms.CharField(label="Word, name or number", min_length=2, max_length=200)


class DocumentForm(forms.Form):
    document = forms.ModelChoiceField(Document.objects.none(), empty_label="Choose one")

    def __init__(self, corpus: Corpus, request: SignedIn, action: str) -> None:
        chosen = request.POST.get("action") == action
        super().__init__(request.POST if chosen else None, auto_id=f"{action}-%s")
        self.documents = corpus.documents.ready()
        self.fields["document"].queryset = self.documents  # type: ignore[attr-defined]


class SpeakerForm(DocumentForm):
    speaker = forms.CharField(widget=forms.TextInput({"list": "speakers", "autocomplete": "off"}))
    document = forms.ModelChoiceField(
        Document.objects.none(), label="From", required=False, empty_label="Every document"
    )
    field_order = ("speaker",)

    def clean(self) -> None:
        speaker, chosen = self.cleaned_data.get("speaker"), self.cleaned_data.get("document")
        ids = [d.pk for d in ([chosen] if chosen else self.documents) if speaker in d.speakers]
        if speaker and not ids:
            self.add_error("speaker", "No such speaker writes there. Mind the capitals.")
        self.cleaned_data["documents"] = ids


def remove(request: SignedIn, slug: str) -> HttpResponse:
    """The word travels by POST, so that it stays out of the browser's history and proxies' logs."""
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    action = request.POST.get("action")
    word = WordForm(request.POST if action in ("find", "redact") else None)
    speaker = SpeakerForm(corpus, request, "speaker")
    document = DocumentForm(corpus, request, "document")
    params = None
    if word.is_valid() and action == "redact":
        also = [form for form in request.POST.getlist("also") if form.strip()]
        params = {"words": [word.cleaned_data["word"], *also]}
    elif speaker.is_valid():
        params = {key: speaker.cleaned_data[key] for key in ("speaker", "documents")}
    elif document.is_valid():
        params = {"documents": [document.cleaned_data["document"].pk]}
    if params:
        request_erasure(corpus, request.user, **params)
        return redirect("remove", slug)
    speakers = {name for names in speaker.documents.values_list("speakers") for name in names[0]}
    context = {
        "corpus": corpus,
        "word": word,
        "forms": word.is_valid()
        and related_forms(corpus, request.user.pk, word.cleaned_data["word"]),
        "speaker": speaker,
        "speakers": sorted(speakers)[:SUGGESTED_SPEAKERS],
        "document": document,
        "jobs": corpus.jobs.filter(kind=Job.Kind.REDACT).order_by("-pk")[:5],
    }
    return render(request, "files/remove.html", context)


@require_POST
def delete_corpus(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    if request.POST.get("slug", "").strip() != slug:
        raise Refusal(f"To delete the corpus, type “{slug}”.")
    request_deletion(corpus, request.user)
    messages.success(request, "The corpus is being deleted.")
    return redirect("corpora")
