"""Takes a person to their next passage."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from annotation.policies import corpus_for
from annotation.selectors.open_work import unsettled
from annotation.services.assignments import next_passage
from annotation.views.request import SignedIn


@never_cache
def continue_work(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug)
    if passage := next_passage(corpus, request.user):
        return redirect("passage", slug, passage.pk)
    left = unsettled(corpus)
    context = {
        "corpus": corpus,
        "has_text": corpus.passages.exists(),
        "with_others": left.filter(annotators=1).count(),
        "double": left.filter(annotators__gt=1).count(),
    }
    return render(request, "team/nothing_left.html", context)
