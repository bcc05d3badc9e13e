"""Review by word: a screen of undecided occurrences, and deciding them."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.concordance import After, LineSerializer
from annotation.api.errors import ErrorSerializer, error_body
from annotation.api.request import sender, validated
from annotation.api.versions import MAX_INTEGER, Queued, Text
from annotation.models import word_key
from annotation.policies import corpus_for
from annotation.selectors.history import changesets
from annotation.selectors.redaction import spelled_otherwise
from annotation.selectors.word_review import next_screen, review_lines
from annotation.services import undoing, word_review

MAX_DECISIONS = 50


class ScreenQuery(serializers.Serializer):
    word = Text(allow_blank=False)
    after = After(default=None, help_text="The `next` of the screen before")
    ask = serializers.ChoiceField(
        ["model", "memory"], default="model", help_text="Where no suggestion is stored"
    )


class ReviewLineSerializer(serializers.Serializer):
    line = LineSerializer()
    base_revision = serializers.IntegerField(allow_null=True)
    suggested = serializers.CharField()
    confidence = serializers.FloatField()
    model = serializers.IntegerField(allow_null=True)
    doubtful = serializers.BooleanField()
    merge = serializers.BooleanField(help_text="The model would merge it with a neighbour")


class ReadingSerializer(serializers.Serializer):
    target = serializers.CharField()
    gold = serializers.IntegerField()


class ScreenSerializer(serializers.Serializer):
    lines = ReviewLineSerializer(many=True)
    readings = ReadingSerializer(many=True)
    next = After(allow_null=True)
    model_missing = serializers.BooleanField(help_text="Memory stood in for the model")


class DecisionSerializer(serializers.Serializer):
    message = serializers.IntegerField(min_value=1, max_value=2**63 - 1)
    token = serializers.IntegerField(min_value=0)
    base_revision = serializers.IntegerField(allow_null=True)
    target = Text(help_text="'' is deliberately empty")
    suggested = Text(allow_null=True, required=False, help_text="What was on screen")
    confidence = serializers.FloatField(min_value=0, max_value=1, allow_null=True, required=False)
    model = serializers.IntegerField(allow_null=True, required=False)

    def validate_target(self, target: str) -> str:
        if any(character in target for character in "\t\n\r"):
            raise serializers.ValidationError("A normalization cannot hold a tab or a line break.")
        return target


class DecisionsSerializer(Queued):
    word = Text(required=False, help_text="As shown; refused if a line has it redacted since")
    decisions = serializers.ListField(
        child=DecisionSerializer(), min_length=1, max_length=MAX_DECISIONS
    )
    active_ms = serializers.IntegerField(min_value=0, max_value=MAX_INTEGER, default=0)


class DecidedSerializer(serializers.Serializer):
    changeset = serializers.IntegerField()
    revisions = serializers.DictField(child=serializers.IntegerField(), help_text="By message id")


class UndoneSerializer(serializers.Serializer):
    changeset = serializers.IntegerField(source="pk", help_text="The undo's own changeset")
    complete = serializers.BooleanField(help_text="If not, the job is at work")
    job = serializers.IntegerField(source="job_id", allow_null=True)
    restored = serializers.IntegerField(help_text="Units")
    edited_since = serializers.IntegerField(help_text="Units left alone")
    curated = serializers.IntegerField(help_text="Messages left alone as a curator's gold")
    reopened = serializers.IntegerField(help_text="Messages that are no longer done")


@extend_schema(parameters=[ScreenQuery], responses=ScreenSerializer)
@api_view(["GET"])
def screen(request: Request, slug: str) -> Response:
    """Up to 20 undecided occurrences of a word that you may decide, with suggestions."""
    corpus, person = corpus_for(request.user, slug), sender(request)
    query = validated(ScreenQuery, request.query_params)
    key = word_key(query["word"])
    found = next_screen(corpus, person, key, query["after"])
    machine, missing = word_review.machine_suggestions(
        corpus, found.messages.values(), ask=query["ask"] == "model"
    )
    lines, readings = review_lines(corpus, person, key, found, machine)
    body = {"lines": lines, "readings": readings, "next": found.more_after}
    return Response(ScreenSerializer(body | {"model_missing": missing}).data)


@extend_schema(
    request=DecisionsSerializer,
    responses={200: DecidedSerializer, 409: ErrorSerializer, 410: ErrorSerializer},
)
@api_view(["POST"])
def decide(request: Request, slug: str) -> Response:
    """Decide undecided tokens as one changeset, all or none. No message becomes done."""
    corpus, person = corpus_for(request.user, slug), sender(request)
    data = validated(DecisionsSerializer, request.data, person=person)
    decisions = [word_review.Decision(**decision) for decision in data["decisions"]]
    places = [(decision.message, decision.token) for decision in decisions]
    if "word" in data and spelled_otherwise(corpus, data["word"], places):
        reason = "This word was redacted since its lines were shown."
        return Response(error_body("redacted", reason), status=410)
    try:
        saved = word_review.decide(corpus, person, data["request_id"], decisions, data["active_ms"])
    except word_review.Taken as taken:
        return Response(error_body("conflict", str(taken)), status=409)
    revisions = {revision.message_id: revision.pk for revision in saved}
    return Response({"changeset": saved[0].changeset_id, "revisions": revisions})


@extend_schema(request=Queued, responses=UndoneSerializer)
@api_view(["POST"])
def undo(request: Request, slug: str, pk: int) -> Response:
    """Undo a changeset: your own, or as a manager anyone's. Units edited since are left alone."""
    corpus, person = corpus_for(request.user, slug), sender(request)
    changeset = get_object_or_404(changesets(corpus), pk=pk)
    request_id = validated(Queued, request.data, person=person)["request_id"]
    return Response(UndoneSerializer(undoing.undo(changeset, person, request_id)).data)
