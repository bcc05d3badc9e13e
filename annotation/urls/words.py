"""Routes of review by word, search, consistency and history."""

from django.urls import URLPattern

site: list[URLPattern] = []
pages: list[URLPattern] = []
api: list[URLPattern] = []
