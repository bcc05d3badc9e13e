"""Routes of jobs, health and the API's description."""

from django.urls import path
from drf_spectacular.views import SpectacularAPIView

from annotation.api import corpora as corpora_api
from annotation.api import jobs as jobs_api
from annotation.views import api_reference, health, jobs

site = [
    path("health/", health.health, name="health"),
    path("api/", api_reference.api_reference, name="api-docs"),
    path("api/schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("api/corpora/", corpora_api.corpora, name="api-corpora"),
]
pages = [
    path("jobs/", jobs.jobs, name="jobs"),
    path("jobs/<int:pk>/cancel/", jobs.cancel, name="cancel-job"),
    path("jobs/<int:pk>/retry/", jobs.retry, name="retry-job"),
]
api = [
    path("", corpora_api.corpus, name="api-corpus"),
    path("jobs/", jobs_api.jobs, name="api-jobs"),
    path("jobs/<int:pk>/", jobs_api.job, name="api-job"),
    path("jobs/<int:pk>/cancel/", jobs_api.cancel, name="api-cancel-job"),
    path("jobs/<int:pk>/retry/", jobs_api.retry, name="api-retry-job"),
]
