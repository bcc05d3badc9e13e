"""The editor's reads: a passage, the one after it, and fresh suggestions."""

from typing import Any, TypedDict

from django.contrib.auth.models import User
from django.shortcuts import get_object_or_404
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.request import sender, validated
from annotation.api.versions import Text
from annotation.models import Corpus, Passage, word_key
from annotation.policies import corpus_for
from annotation.selectors.editor_feed import PassageFeed, passage_feed
from annotation.selectors.editor_panel import Completion, completions
from annotation.selectors.proposals import Proposal, proposals, stored_suggestions
from annotation.services.assignments import next_passage
from annotation.services.editor_suggestions import prepare


class NextPassage(TypedDict):
    passage: PassageFeed | None


class Spellings(serializers.Serializer):
    words = serializers.ListField(child=Text(), max_length=2000)


class Prefix(serializers.Serializer):
    prefix = Text(allow_blank=False)


def _passage(request: Request, slug: str, pk: int) -> tuple[Corpus, User, Passage]:
    corpus = corpus_for(request.user, slug)
    found: Any = get_object_or_404(Passage.objects.of(corpus).select_related("document"), pk=pk)
    return corpus, sender(request), found


@extend_schema(responses={200: resolve_type_hint(PassageFeed)})
@api_view(["GET"])
def passage(request: Request, slug: str, pk: int) -> Response:
    """A passage's messages with your units, suggestions and comments. Ask again while `pending`."""
    corpus, person, found = _passage(request, slug, pk)
    prepare(corpus, found)
    return Response(passage_feed(corpus, person, found))


@extend_schema(request=None, responses={200: resolve_type_hint(NextPassage)})
@api_view(["POST"])
def following(request: Request, slug: str, pk: int) -> Response:
    """Lease the passage that you should work on after this one."""
    corpus, person, current = _passage(request, slug, pk)
    if found := next_passage(corpus, person, after=current):
        prepare(corpus, found)
    return Response({"passage": found and passage_feed(corpus, person, found)})


@extend_schema(request=Spellings, responses={200: resolve_type_hint(dict[str, list[Proposal]])})
@api_view(["POST"])
def suggestions(request: Request, slug: str, pk: int) -> Response:
    """By message id, the suggestions for some spellings, in the light of the latest decisions."""
    corpus, person, found = _passage(request, slug, pk)
    keys = {word_key(word) for word in validated(Spellings, request.data)["words"]}
    messages = [] if found.blind else list(found.messages.all())
    machine = stored_suggestions(corpus, messages)
    return Response(proposals(corpus, person.pk, messages, machine, only=keys))


@extend_schema(request=Prefix, responses={200: resolve_type_hint(list[Completion])})
@api_view(["POST"])
def complete(request: Request, slug: str, pk: int) -> Response:
    """The most frequent gold normalizations that begin with what you are typing in this passage."""
    corpus, _, found = _passage(request, slug, pk)
    prefix = validated(Prefix, request.data)["prefix"]
    return Response([] if found.blind else completions(corpus, prefix))
