"""The editor's reads when it curates, and the count of answers that a person has yet to read."""

from typing import Any, TypedDict

from django.shortcuts import get_object_or_404
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.passages import NextPassage
from annotation.api.request import sender
from annotation.models import Passage, Role
from annotation.policies import corpus_for
from annotation.selectors.curation import answers_for, waiting
from annotation.selectors.curation_feed import curation_feed
from annotation.selectors.editor_feed import PassageFeed


class Unread(TypedDict):
    unread: int


@extend_schema(responses={200: resolve_type_hint(PassageFeed)})
@api_view(["GET"])
def passage(request: Request, slug: str, pk: int) -> Response:
    """A passage for a curator. A disputed region is an undecided unit with `alternatives`."""
    corpus = corpus_for(request.user, slug, Role.CURATOR)
    found: Any = get_object_or_404(Passage.objects.of(corpus), pk=pk)
    return Response(curation_feed(corpus, sender(request), found))


@extend_schema(request=None, responses={200: resolve_type_hint(NextPassage)})
@api_view(["POST"])
def following(request: Request, slug: str, pk: int) -> Response:
    """The next passage after this one that waits for a curator."""
    corpus, person = corpus_for(request.user, slug, Role.CURATOR), sender(request)
    later = next((item.passage for item in waiting(corpus, person) if item.passage > pk), None)
    found = corpus.passages.filter(pk=later).first() if later else None
    return Response({"passage": found and curation_feed(corpus, person, found)})


@extend_schema(responses={200: resolve_type_hint(Unread)})
@api_view(["GET"])
def unread_answers(request: Request, slug: str) -> Response:
    """How many answers to your questions you have not marked as read."""
    answers = answers_for(corpus_for(request.user, slug), sender(request))
    return Response({"unread": answers.filter(read=None).count()})
