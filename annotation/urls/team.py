"""Routes of people, assignments, curation and quality."""

from django.urls import URLPattern, path

from annotation.views import next_work

site: list[URLPattern] = []
pages = [path("continue/", next_work.continue_work, name="continue")]
api: list[URLPattern] = []
