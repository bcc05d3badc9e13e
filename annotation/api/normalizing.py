"""Runs a corpus's model for scripts: on a text, or over the whole corpus."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.jobs import JobSerializer
from annotation.api.request import sender, validated
from annotation.errors import Refusal
from annotation.formats.writing import WRITERS
from annotation.models import Corpus, ModelVersion, Role
from annotation.policies import corpus_for
from annotation.selectors.reports import version_of
from annotation.services.normalizing import normalize_everything
from annotation.services.trying import try_model


class ByModel(serializers.Serializer):
    model = serializers.IntegerField(
        required=False, help_text="Its number; the live one by default"
    )


class TextToNormalizeSerializer(ByModel):
    text = serializers.CharField(trim_whitespace=False, help_text="A message a line")


class NormalizeEverythingSerializer(ByModel):
    format = serializers.CharField(default="tsv", help_text=", ".join(WRITERS))


class NormalizedCandidate(serializers.Serializer):
    target = serializers.CharField()
    probability = serializers.FloatField()


class NormalizedUnit(serializers.Serializer):
    source = serializers.CharField()  # type: ignore[assignment]
    target = serializers.CharField()
    confidence = serializers.FloatField()
    candidates = NormalizedCandidate(many=True)


class NormalizedLine(serializers.Serializer):
    text = serializers.CharField()
    normalized = serializers.CharField(help_text="The units' targets, joined by spaces")
    units = NormalizedUnit(many=True)


class NormalizedTextSerializer(serializers.Serializer):
    model = serializers.IntegerField()
    lines = NormalizedLine(many=True)


def _chosen(corpus: Corpus, number: int | None) -> ModelVersion:
    if number is not None:
        return version_of(corpus, number)
    if corpus.live_model is None:
        raise Refusal("This corpus has no model yet. Train or upload one.")
    return corpus.live_model


@extend_schema(request=TextToNormalizeSerializer, responses=NormalizedTextSerializer)
@api_view(["POST"])
def normalize(request: Request, slug: str) -> Response:
    """Normalize a short text. It is not kept."""
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    given = validated(TextToNormalizeSerializer, request.data)
    version = _chosen(corpus, given.get("model"))
    lines = try_model(version, given["text"])
    return Response(NormalizedTextSerializer({"model": version.number, "lines": lines}).data)


@extend_schema(request=NormalizeEverythingSerializer, responses={202: JobSerializer})
@api_view(["POST"])
def everything(request: Request, slug: str) -> Response:
    """Start a job whose file has gold where there is gold, and marked machine output elsewhere."""
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    given = validated(NormalizeEverythingSerializer, request.data)
    version = _chosen(corpus, given.get("model"))
    job = normalize_everything(version, given["format"], sender(request))
    return Response(JobSerializer(job).data, status=202)
