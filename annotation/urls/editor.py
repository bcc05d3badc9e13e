"""Routes of the editor."""

from django.urls import URLPattern, path

from annotation.api import message_details, passages, versions
from annotation.views import editor

site: list[URLPattern] = []
pages = [
    path("passages/<int:pk>/", editor.passage, name="passage"),
    path("documents/<int:pk>/", editor.document, name="document"),
]
api = [
    path("passages/<int:pk>/", passages.passage, name="api-passage"),
    path("passages/<int:pk>/next/", passages.following, name="api-next-passage"),
    path("passages/<int:pk>/suggestions/", passages.suggestions, name="api-suggestions"),
    path("passages/<int:pk>/completions/", passages.complete, name="api-completions"),
    path("messages/<int:pk>/version/", versions.save, name="api-save"),
    path("messages/<int:pk>/merged/", message_details.merged, name="api-merged"),
    path("messages/<int:pk>/examples/", message_details.examples, name="api-examples"),
    path("messages/<int:pk>/history/", message_details.history, name="api-message-history"),
    path("messages/<int:pk>/comments/", message_details.comments, name="api-comments"),
]
