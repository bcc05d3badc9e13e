"""What the editor's side panel asks about one message, and comments on it."""

from typing import TypedDict

from django.shortcuts import get_object_or_404
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.request import validated
from annotation.api.versions import Queued, message_for
from annotation.models import Comment, Role
from annotation.policies import corpus_for
from annotation.selectors.comments import CommentShown, comment_shown
from annotation.selectors.editor_panel import (
    GoldExample,
    PastVersion,
    gold_examples,
    message_history,
)
from annotation.selectors.proposals import Proposal
from annotation.services.editing import add_comment
from annotation.services.editor_suggestions import propose_merged
from annotation.services.questions import answer


class Span(serializers.Serializer):
    start = serializers.IntegerField(min_value=0)
    end = serializers.IntegerField(min_value=1)


class NewComment(Queued):
    kind = serializers.ChoiceField(Comment.Kind.values)
    text = serializers.CharField(max_length=5000)
    token = serializers.IntegerField(min_value=0, allow_null=True, default=None)
    answers = serializers.IntegerField(
        min_value=1, max_value=2**63 - 1, allow_null=True, default=None, help_text="A question's id"
    )


class MergedSuggestion(TypedDict):
    suggestion: Proposal | None


@extend_schema(request=Span, responses={200: resolve_type_hint(MergedSuggestion)})
@api_view(["POST"])
def merged(request: Request, slug: str, pk: int) -> Response:
    """A suggestion for several tokens as one unit; none in a blind passage."""
    corpus, person, message = message_for(request, slug, pk)
    span = validated(Span, request.data)
    return Response({"suggestion": propose_merged(corpus, person, message, **span)})


@extend_schema(parameters=[Span], responses={200: resolve_type_hint(list[GoldExample])})
@api_view(["GET"])
def examples(request: Request, slug: str, pk: int) -> Response:
    """How these tokens are normalized elsewhere in the gold, in context."""
    corpus, _, message = message_for(request, slug, pk)
    return Response(gold_examples(corpus, message, **validated(Span, request.query_params)))


@extend_schema(responses={200: resolve_type_hint(list[PastVersion])})
@api_view(["GET"])
def history(request: Request, slug: str, pk: int) -> Response:
    """The message's latest revisions, newest first."""
    _, person, message = message_for(request, slug, pk)
    return Response(message_history(message, person))


@extend_schema(request=NewComment, responses={200: resolve_type_hint(CommentShown)})
@api_view(["POST"])
def comments(request: Request, slug: str, pk: int) -> Response:
    """Leave a note on the message or a question for the curator; as a curator, answer one."""
    _, person, message = message_for(request, slug, pk)
    data = validated(NewComment, request.data, person=person)
    data.pop("person", None)
    asked = data.pop("answers")
    if data["kind"] != Comment.Kind.ANSWER:
        return Response(comment_shown(add_comment(message, person, **data)))
    corpus_for(person, slug, Role.CURATOR)
    question = get_object_or_404(message.comments, pk=asked, kind=Comment.Kind.QUESTION)
    return Response(comment_shown(answer(question, person, data["text"], data["request_id"])))
