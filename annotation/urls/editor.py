"""Routes of the editor."""

from django.urls import URLPattern

site: list[URLPattern] = []
pages: list[URLPattern] = []
api: list[URLPattern] = []
