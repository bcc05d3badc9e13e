"""The page of the correction screen."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from annotation.models import Corpus, Passage
from annotation.policies import corpus_for
from annotation.selectors.editor_feed import first_unfinished
from annotation.selectors.guidelines import guidelines_html
from annotation.selectors.redaction import latest_redaction
from annotation.services.editor_suggestions import prepare
from annotation.views.request import SignedIn

# The editor puts the id of a passage or message in place of the 0.
_WITH_ID = {
    "page": "passage",
    "link": "passage",
    "passage": "api-passage",
    "next": "api-next-passage",
    "suggestions": "api-suggestions",
    "completions": "api-completions",
    "save": "api-save",
    "merged": "api-merged",
    "examples": "api-examples",
    "history": "api-message-history",
    "comments": "api-comments",
}
_PAGES = {"done": "continue", "review": "review-word", "concordance": "concordance"}


def editor_context(request: SignedIn, corpus: Corpus, passage: Passage) -> dict[str, Any]:
    """For editor/passage.html. Another feed, such as curation's, replaces some of the `urls`."""
    urls = {key: reverse(name, args=[corpus.slug, 0]) for key, name in _WITH_ID.items()}
    urls |= {key: reverse(name, args=[corpus.slug]) for key, name in _PAGES.items()}
    return {
        "corpus": corpus,
        "passage": passage,
        "guidelines": guidelines_html(corpus),
        "redaction": latest_redaction(corpus),
        "urls": urls,
    }


@never_cache
def passage(request: SignedIn, slug: str, pk: int) -> HttpResponse:
    corpus = corpus_for(request.user, slug)
    found: Any = get_object_or_404(Passage.objects.of(corpus), pk=pk)
    prepare(corpus, found)
    return render(request, "editor/passage.html", editor_context(request, corpus, found))


def document(request: SignedIn, slug: str, pk: int) -> HttpResponse:
    corpus = corpus_for(request.user, slug)
    found = get_object_or_404(corpus.documents.ready(), pk=pk)
    if start := first_unfinished(corpus, found):
        return redirect("passage", slug, start.pk)
    raise Http404("This document has no text.")
