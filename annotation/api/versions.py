"""Saves a person's version of one message."""

from typing import Any

from django.contrib.auth.models import User
from django.core.validators import ProhibitNullCharactersValidator
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.errors import ErrorSerializer, error_body
from annotation.api.request import sender, validated
from annotation.models import Capacity, Corpus, Message, Provenance, Role, State, StoredUnit
from annotation.policies import corpus_for
from annotation.selectors.editor_feed import version_shown
from annotation.services.editing import save_message
from annotation.services.saving import Conflict, Edit

MAX_INTEGER = 2**31 - 1
MAX_NESTING = 40


class Text(serializers.CharField):
    """Corpus text, which is taken exactly as it comes."""

    def __init__(self, *, allow_blank: bool = True, **options: Any) -> None:
        super().__init__(allow_blank=allow_blank, trim_whitespace=False, **options)
        self.validators = [
            v for v in self.validators if not isinstance(v, ProhibitNullCharactersValidator)
        ]


class UnitSerializer(serializers.Serializer):
    start = serializers.IntegerField(help_text="The first token, from 0")
    end = serializers.IntegerField(help_text="The token after the last")
    target = Text(allow_null=True, default=None, help_text="null is undecided; '' is empty")
    provenance = serializers.ChoiceField(Provenance.values, allow_blank=True, required=False)
    rank = serializers.IntegerField(min_value=1, allow_null=True, required=False)
    suggested = Text(allow_null=True, required=False, help_text="What was on screen")
    confidence = serializers.FloatField(min_value=0, max_value=1, allow_null=True, required=False)
    model = serializers.IntegerField(allow_null=True, required=False)

    def __init__(self, *args: Any, depth: int = 0, **options: Any) -> None:
        super().__init__(*args, **options)
        self.depth = depth

    def get_fields(self) -> dict[str, Any]:
        if self.depth > MAX_NESTING:
            raise serializers.ValidationError("Merges are nested too deeply.")
        parts = UnitSerializer(many=True, required=False, depth=self.depth + 1)
        return super().get_fields() | {"parts": parts}


class Queued(serializers.Serializer):
    """What every request has that may wait in a browser's outbox."""

    request_id = serializers.UUIDField(help_text="Send the same one again to retry safely")
    person = serializers.IntegerField(
        required=False, help_text="If given, refused when someone else is signed in"
    )

    def validate_person(self, person: int) -> int:
        if person != self.context["person"].pk:
            raise exceptions.PermissionDenied("Someone else is signed in now.")
        return person


class VersionSerializer(Queued):
    base_revision = serializers.IntegerField(
        allow_null=True, default=None, min_value=1, help_text="The `revision` that you were shown"
    )
    follows = serializers.UUIDField(
        allow_null=True, default=None, help_text="Or the request_id of the save that this continues"
    )
    state = serializers.ChoiceField(State.values)
    units = UnitSerializer(many=True)
    language = serializers.RegexField(
        r"^[A-Za-z]{2,8}(-[A-Za-z0-9]{1,8})*\Z", max_length=35, allow_blank=True, default=""
    )
    active_ms = serializers.IntegerField(min_value=0, max_value=MAX_INTEGER, default=0)
    capacity = serializers.ChoiceField(
        [Capacity.ANNOTATOR.value, Capacity.CURATOR.value], default=Capacity.ANNOTATOR.value
    )
    original = Text(
        required=False, help_text="The message's text as shown; refused if it was redacted since"
    )
    restores = serializers.BooleanField(
        default=False, help_text="An undo: units get back the records that they had"
    )


class Saved(serializers.Serializer):
    revision = serializers.IntegerField()
    model = serializers.IntegerField(allow_null=True, help_text="The live model's number")


def message_for(request: Request, slug: str, pk: int) -> tuple[Corpus, User, Message]:
    corpus = corpus_for(request.user, slug)
    found: Any = get_object_or_404(Message.objects.of(corpus).select_related("passage"), pk=pk)
    return corpus, sender(request), found


@extend_schema(
    request=VersionSerializer, responses={200: Saved, 409: ErrorSerializer, 410: ErrorSerializer}
)
@api_view(["PUT"])
def save(request: Request, slug: str, pk: int) -> Response:
    """Save all units of a message. If it has changed meanwhile, 409 gives its current state."""
    corpus, person, message = message_for(request, slug, pk)
    data = validated(VersionSerializer, request.data, person=person)
    if data["capacity"] == Capacity.CURATOR:
        corpus_for(person, slug, Role.CURATOR)
    # A redaction makes no revision, so the base alone would let the old words back in.
    if data.get("original", message.text) != message.text:
        reason = "This message was redacted since you opened it. Discard this and edit it again."
        return Response(error_body("redacted", reason), status=410)
    edit = Edit(
        message_id=message.pk,
        units=tuple(map(StoredUnit.from_json, data["units"])),
        author=person,
        **{k: data[k] for k in ("base_revision", "state", "capacity", "language", "active_ms")},
    )
    options = {"follows": data["follows"], "restores": data["restores"]}
    try:
        revision = save_message(corpus, message, person, data["request_id"], edit, **options)
    except Conflict as conflict:
        current = version_shown(message, conflict.current)
        return Response(error_body("conflict", str(conflict), current), status=409)
    model = corpus.live_model
    return Response({"revision": revision.pk, "model": model and model.number})
