"""Shows a corpus's guidelines, and lets its manager edit them."""

import difflib

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from annotation.models import Role
from annotation.policies import corpus_for
from annotation.selectors.guidelines import fingerprint, guidelines_html, render_markdown
from annotation.services.guidelines import change_guidelines
from annotation.views.request import SignedIn


class GuidelinesForm(forms.Form):
    text = forms.CharField(
        label="Guidelines in Markdown",
        help_text="# Heading, *italic*, **bold**, - list, [link](address) and tables. "
        "HTML and images are not shown.",
        required=False,
        strip=False,
        max_length=200_000,
        widget=forms.Textarea({"rows": 21}),
    )
    based_on = forms.CharField(widget=forms.HiddenInput)

    def clean_text(self) -> str:
        return self.cleaned_data["text"].replace("\r\n", "\n")


def guidelines(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug)
    return render(
        request, "words/guidelines.html", {"corpus": corpus, "html": guidelines_html(corpus)}
    )


def edit_guidelines(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    text, theirs = corpus.guidelines, None
    form = GuidelinesForm(
        request.POST or None, initial={"text": text, "based_on": fingerprint(text)}
    )
    if form.is_valid():
        text = form.cleaned_data["text"]
        if "preview" not in request.POST:
            if change_guidelines(corpus, **form.cleaned_data):
                messages.success(request, "The guidelines are saved.")
                return redirect("guidelines", slug)
            corpus.refresh_from_db()
            form = GuidelinesForm({"text": text, "based_on": fingerprint(corpus.guidelines)})
            differences = difflib.unified_diff(text.split("\n"), corpus.guidelines.split("\n"), n=0)
            theirs = [(line[0], line[1:]) for line in list(differences)[2:] if line[0] in "+-"]
    context = {"corpus": corpus, "form": form, "html": render_markdown(text), "theirs": theirs}
    return render(request, "words/edit_guidelines.html", context, status=409 if theirs else 200)
