"""Every route. Each area lists its `site` pages, and its pages and API routes within a corpus."""

from django.urls import include, path

from annotation.urls import corpora, editor, files, learning, operations, team, words

_AREAS = (corpora, editor, words, learning, team, files, operations)

urlpatterns = [
    *(route for area in _AREAS for route in area.site),
    path("c/<slug:slug>/", include([route for area in _AREAS for route in area.pages])),
    path("api/corpora/<slug:slug>/", include([route for area in _AREAS for route in area.api])),
]
