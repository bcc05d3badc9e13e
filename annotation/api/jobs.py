"""A job's state, for progress bars and scripts."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.models import Job, Role
from annotation.policies import corpus_for


class JobSerializer(serializers.ModelSerializer):
    result = serializers.JSONField()

    class Meta:
        model = Job
        fields = ("id", "kind", "state", "progress", "step", "error", "result", "created", "ended")


@extend_schema(responses=JobSerializer)
@api_view(["GET"])
def job(request: Request, slug: str, pk: int) -> Response:
    """A job's state and progress, and its result once it is done."""
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    return Response(JobSerializer(get_object_or_404(corpus.jobs, pk=pk)).data)
