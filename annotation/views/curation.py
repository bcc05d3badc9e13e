"""The curator's queue, and the editor in which it is worked off."""

from collections import Counter
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from annotation.models import Capacity, Passage, Role
from annotation.policies import corpus_for
from annotation.selectors.curation import Reason, open_questions, readable, waiting
from annotation.views.editor import editor_context
from annotation.views.request import SignedIn

PASSAGES = 30
QUESTIONS = 20


@never_cache
def queue(request: SignedIn, slug: str) -> HttpResponse:
    corpus, person = corpus_for(request.user, slug, Role.CURATOR), request.user
    items = waiting(corpus, person)
    by_passage: dict[int, Counter[str]] = {}
    for item in items:
        by_passage.setdefault(item.passage, Counter())[str(item.reason.label)] += 1
    first = corpus.passages.filter(pk__in=list(by_passage)[:PASSAGES]).select_related("document")
    asked = open_questions(corpus).select_related(
        "author", "message__passage", "message__document", "message__gold"
    )
    page = Paginator(asked, QUESTIONS).get_page(request.GET.get("page"))
    can_read = readable(person, list(page))
    own = person.versions.filter(
        capacity=Capacity.ANNOTATOR, message__passage__in=[q.message.passage_id for q in page]
    )
    reasons = Counter(item.reason for item in items)
    context = {
        "corpus": corpus,
        "counts": [(reason.label, reasons[reason]) for reason in Reason if reasons[reason]],
        "passages": [(p, by_passage[p.pk].most_common()) for p in first.order_by("pk")],
        "more": max(0, len(by_passage) - PASSAGES),
        "page": page,
        "waiting": {item.message for item in items},
        "readable": can_read,
        "annotating": set(own.values_list("message__passage", flat=True)),
    }
    return render(request, "team/queue.html", context)


@never_cache
def curate(request: SignedIn, slug: str, pk: int) -> HttpResponse:
    corpus = corpus_for(request.user, slug, Role.CURATOR)
    found: Any = get_object_or_404(Passage.objects.of(corpus), pk=pk)
    context = editor_context(request, corpus, found)
    routes = {"page": "curate", "passage": "api-curation", "next": "api-next-curation"}
    context["urls"] |= {key: reverse(name, args=[slug, 0]) for key, name in routes.items()}
    context["urls"]["done"] = reverse("curation", args=[slug])
    return render(request, "team/curate.html", context)
