"""The concordance page."""

from django.http import HttpResponse
from django.shortcuts import render

from annotation.api.concordance import ConcordanceQuery, answer, next_url
from annotation.models import word_key
from annotation.policies import corpus_for
from annotation.selectors.concordance import BATCH, Order, document_names
from annotation.selectors.occurrences import Match, Progress, Side
from annotation.views.request import SignedIn


def concordance(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug)
    context = {
        "corpus": corpus,
        "sides": Side.choices,
        "matches": Match.choices,
        "states": Progress.choices,
        "orders": Order.choices,
        "documents": document_names(corpus),
        "batch": BATCH,
    }
    if request.GET.get("q", "").strip():
        query = ConcordanceQuery(data=request.GET)
        if query.is_valid():
            terms = query.validated_data
            found, page, lines = answer(corpus, request.user, terms)
            plain_word = (terms["by"], terms["match"]) == (Side.ORIGINAL, Match.WORD)
            context |= {
                "found": found,
                "page": page,
                "lines": lines,
                "next": next_url(request.get_full_path(), found, page),
                "normalized": terms["by"] == Side.NORMALIZATION,
                "reviewable": plain_word
                and corpus.word_types.filter(key=word_key(terms["q"])).exists(),
            }
        else:
            context["errors"] = query.errors
    return render(request, "words/concordance.html", context)
