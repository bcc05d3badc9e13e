"""Jobs, for progress bars and scripts."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.paging import PAGE, page_of, paged
from annotation.api.request import sender
from annotation.models import Job, Role
from annotation.policies import corpus_for
from annotation.selectors.jobs import listed_jobs
from annotation.services import jobs as service


class JobSerializer(serializers.ModelSerializer):
    result = serializers.JSONField()

    class Meta:
        model = Job
        fields = ("id", "kind", "state", "progress", "step", "error", "result", "created", "ended")


def _job(request: Request, slug: str, pk: int) -> Job:
    corpus = corpus_for(request.user, slug, Role.MANAGER)
    # A request that waits for a model passes its own text through a job.
    return get_object_or_404(corpus.jobs.exclude(kind=Job.Kind.ASK), pk=pk)


@extend_schema(operation_id="jobs_list", parameters=[PAGE], responses=page_of(JobSerializer))
@api_view(["GET"])
def jobs(request: Request, slug: str) -> Response:
    """The corpus's jobs, newest first."""
    return paged(request, listed_jobs(corpus_for(request.user, slug, Role.MANAGER)), JobSerializer)


@extend_schema(responses=JobSerializer)
@api_view(["GET"])
def job(request: Request, slug: str, pk: int) -> Response:
    """A job's state and progress, and its result once it is done."""
    return Response(JobSerializer(_job(request, slug, pk)).data)


@extend_schema(request=None, responses=JobSerializer)
@api_view(["POST"])
def cancel(request: Request, slug: str, pk: int) -> Response:
    """Stop a job. One that has ended stays as it is."""
    service.cancel(_job(request, slug, pk))
    return Response(JobSerializer(_job(request, slug, pk)).data)


@extend_schema(request=None, responses={202: JobSerializer})
@api_view(["POST"])
def retry(request: Request, slug: str, pk: int) -> Response:
    """Queue a failed or cancelled job's work again. The answer is the new job."""
    again = service.retry(_job(request, slug, pk), sender(request))
    return Response(JobSerializer(again).data, status=202)
