"""Training, models and their reports, for scripts."""

from django.http import FileResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, parser_classes
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.jobs import JobSerializer
from annotation.api.paging import PAGE, page_of, paged
from annotation.api.request import sender, validated
from annotation.models import Mistake, ModelVersion, Role
from annotation.policies import corpus_for
from annotation.selectors import reports
from annotation.services import archives, retraining
from annotation.services.mistakes import set_mistake_type
from annotation.services.models import activate
from engine.evaluation.error_types import ErrorType


class ModelSerializer(serializers.ModelSerializer):
    state = serializers.CharField(help_text="accepted, held_back or pruned")
    live = serializers.SerializerMethodField()
    manifest = serializers.JSONField()
    basis = serializers.CharField(
        source="evaluation.basis", help_text="test, dev, cross_fitted or none"
    )
    clean_test_result = serializers.SerializerMethodField()
    accuracy = serializers.FloatField(source="evaluation.accuracy", allow_null=True)
    lookup_accuracy = serializers.FloatField(source="evaluation.lookup_accuracy", allow_null=True)

    class Meta:
        model = ModelVersion
        fields = (
            *("number", "live", "state", "origin", "verdict", "tokens", "created", "manifest"),
            *("basis", "clean_test_result", "accuracy", "lookup_accuracy"),
        )

    def get_live(self, version: ModelVersion) -> bool:
        return reports.status(version) == "live"

    def get_clean_test_result(self, version: ModelVersion) -> bool:
        return reports.is_citable(version)


class ModelUploadSerializer(serializers.Serializer):
    archive = serializers.FileField()


class MistakeTypeSerializer(serializers.Serializer):
    error_type = serializers.ChoiceField([kind.value for kind in ErrorType])


def _version(request: Request, slug: str, number: int) -> ModelVersion:
    return reports.version_of(corpus_for(request.user, slug, Role.MANAGER), number)


@extend_schema(request=None, responses={202: JobSerializer})
@api_view(["POST"])
def train(request: Request, slug: str) -> Response:
    """Start training. The job's result has the `model`'s number and whether it went `live`."""
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    job = retraining.retrain(corpus, sender(request))
    return Response(JobSerializer(job).data, status=202)


@extend_schema(operation_id="models_list", parameters=[PAGE], responses=page_of(ModelSerializer))
@api_view(["GET"])
def models(request: Request, slug: str) -> Response:
    """The corpus's models, newest first."""
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    return paged(request, reports.versions(corpus), ModelSerializer)


@extend_schema(responses=ModelSerializer)
@api_view(["GET"])
def model(request: Request, slug: str, number: int) -> Response:
    """One model with its settings and headline scores."""
    return Response(ModelSerializer(_version(request, slug, number)).data)


@extend_schema(request=None, responses=ModelSerializer)
@api_view(["POST"])
def make_live(request: Request, slug: str, number: int) -> Response:
    """Take suggestions from this model from now on, whatever its scores."""
    activate(_version(request, slug, number))
    return Response(ModelSerializer(_version(request, slug, number)).data)


@extend_schema(responses=OpenApiTypes.OBJECT)
@api_view(["GET"])
def report(request: Request, slug: str, number: int) -> Response:
    """The whole evaluation report. Read its `notes` before citing it."""
    return Response(reports.full_report(_version(request, slug, number)))


@extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
@api_view(["GET"])
def archive(request: Request, slug: str, number: int) -> FileResponse:
    """The model's folder as a ZIP file. It holds words of the training gold."""
    content = archives.archive_of(_version(request, slug, number))
    return FileResponse(content, as_attachment=True, filename=f"{slug}-model-{number}.zip")


@extend_schema(request=ModelUploadSerializer, responses={202: JobSerializer})
@api_view(["POST"])
@parser_classes([MultiPartParser])
def upload(request: Request, slug: str) -> Response:
    """Add a downloaded model. A job checks it; it goes live if no other model is."""
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    given = validated(ModelUploadSerializer, request.data)
    job = archives.upload_model(corpus, given["archive"], sender(request))
    return Response(JobSerializer(job).data, status=202)


@extend_schema(request=MistakeTypeSerializer, responses=MistakeTypeSerializer)
@api_view(["PUT"])
def mistake_type(request: Request, slug: str, pk: int) -> Response:
    """Set an error's type. Later models that make the same error inherit it."""
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    mistake = get_object_or_404(Mistake, model__corpus=corpus, pk=pk)
    given = validated(MistakeTypeSerializer, request.data)
    set_mistake_type(mistake, given["error_type"], sender(request))
    return Response(given)
