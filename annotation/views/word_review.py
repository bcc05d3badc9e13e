"""The list of words to review, and the screen on which one is reviewed."""

from itertools import islice

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from annotation.models import word_key
from annotation.policies import corpus_for
from annotation.selectors.open_words import open_words, undecided_count
from annotation.views.query import Id, cleaned
from annotation.views.request import SignedIn

PAGE_WORDS = 60


class Ranking(forms.Form):
    """Goes on behind the word `after`, which had `undecided` occurrences."""

    q = forms.CharField(required=False)
    undecided = Id()
    after = forms.CharField(required=False, strip=False)

    def clean(self) -> dict[str, object]:
        data = self.cleaned_data
        below = (data["undecided"], data["after"]) if data.get("undecided") is not None else None
        return {"prefix": word_key(data.get("q", "")), "below": below}


def words(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug)
    ranking = cleaned(Ranking(request.GET))
    found = list(islice(open_words(corpus, request.user, **ranking), PAGE_WORDS + 1))
    context = {
        "corpus": corpus,
        "words": found[:PAGE_WORDS],
        "last": found[PAGE_WORDS - 1] if len(found) > PAGE_WORDS else None,
    }
    return render(request, "words/words.html", context | ranking)


def next_word(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug)
    if word := next(open_words(corpus, request.user, **cleaned(Ranking(request.GET))), None):
        return redirect(reverse("review-word", args=[slug], query={"word": word.key}))
    messages.info(request, "That was the last word in the list.")
    return redirect("words", slug)


def review_word(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug)
    key = word_key(request.GET.get("word", ""))
    word = corpus.word_types.filter(key=key).first()
    if word is None:
        messages.info(request, f"“{key}” is not a single word of this corpus. Choose one below.")
        return redirect("words", slug)
    undecided = max(undecided_count(corpus, request.user, word), 0)
    context = {
        "corpus": corpus,
        "word": word,
        "undecided": undecided,
        "ruling": corpus.rulings.filter(source_key=key).first(),
        "settings": {
            "word": key,
            "person": request.user.pk,
            "undecided": undecided,
            "screen": reverse("api-review-screen", args=[slug]),
            "decide": reverse("api-review-decide", args=[slug]),
            "undo": reverse("api-undo", args=[slug, 0]),
            "passage": reverse("passage", args=[slug, 0]),
        },
    }
    return render(request, "words/review.html", context)
