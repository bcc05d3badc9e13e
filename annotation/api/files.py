"""Import, export and download for scripts."""

from django.http import HttpResponseBase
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
from annotation.formats.options import CHOICES
from annotation.formats.writing import WRITERS
from annotation.models import Document, Role, Split
from annotation.policies import corpus_for
from annotation.selectors import downloads
from annotation.selectors.exports import Selection
from annotation.services import uploads
from annotation.services.exporting import start_export
from annotation.services.importing import Mode


class ImportSerializer(serializers.Serializer):
    files = serializers.ListField(child=serializers.FileField(), allow_empty=False)
    mode = serializers.ChoiceField(Mode.choices, default=Mode.GOLD)
    split = serializers.ChoiceField(Split.choices, default="")
    format = serializers.ChoiceField(CHOICES["format"], required=False)
    encoding = serializers.CharField(required=False)
    columns = serializers.CharField(required=False, help_text="Such as source=2,target=3")
    date_order = serializers.ChoiceField(CHOICES["date_order"], required=False)
    missing = serializers.ChoiceField(CHOICES["missing"], required=False)
    pseudonymize = serializers.BooleanField(
        allow_null=True, default=None, help_text="By default on for chat exports"
    )
    emoji = serializers.ChoiceField(CHOICES["emoji"], required=False)
    drop_links = serializers.BooleanField(default=False)


class ExportSerializer(serializers.Serializer):
    format = serializers.ChoiceField(list(WRITERS))
    person = serializers.CharField(required=False, help_text="Their versions instead of the gold")
    split = serializers.ChoiceField(Split.choices, required=False)
    documents = serializers.ListField(child=serializers.IntegerField(), required=False)
    emoji = serializers.ChoiceField(CHOICES["emoji"], required=False)
    drop_links = serializers.BooleanField(default=False)


class DocumentSerializer(serializers.ModelSerializer):
    class Meta:
        model = Document
        fields = ("id", "name", "format", "message_count", "token_count", "created")


@extend_schema(request=ImportSerializer, responses={202: JobSerializer})
@api_view(["POST"])
@parser_classes([MultiPartParser])
def imports(request: Request, slug: str) -> Response:
    """Import files as a job, all or nothing."""
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    options = validated(ImportSerializer, request.data)
    files, mode, split = options.pop("files"), options.pop("mode"), options.pop("split")
    choices = [uploads.Choices(mode, split, options)] * len(files)
    job = uploads.start_import(corpus, uploads.stage(corpus, files), choices, sender(request))
    return Response(JobSerializer(job).data, status=202)


@extend_schema(request=ExportSerializer, responses={202: JobSerializer})
@api_view(["POST"])
def exports(request: Request, slug: str) -> Response:
    """Export finished messages as a job; download its file when it is done."""
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    chosen = validated(ExportSerializer, request.data)
    job = start_export(corpus, chosen.pop("format"), Selection(**chosen), sender(request))
    return Response(JobSerializer(job).data, status=202)


@extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
@api_view(["GET"])
def download(request: Request, slug: str, pk: int) -> HttpResponseBase:
    """The file that a finished job has written."""
    return downloads.download(corpus_for(request.user, slug, Role.MANAGER), pk, sender(request))


@extend_schema(parameters=[PAGE], responses=page_of(DocumentSerializer))
@api_view(["GET"])
def documents(request: Request, slug: str) -> Response:
    """The corpus's documents, whose ids select what to export."""
    return paged(request, corpus_for(request.user, slug).documents.ready(), DocumentSerializer)
