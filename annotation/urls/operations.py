"""Routes of jobs, health and the API's description."""

from django.urls import URLPattern, path
from drf_spectacular.views import SpectacularAPIView

from annotation.api import jobs

site = [path("api/schema/", SpectacularAPIView.as_view(), name="api-schema")]
pages: list[URLPattern] = []
api = [path("jobs/<int:pk>/", jobs.job, name="api-job")]
