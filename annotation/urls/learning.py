"""Routes of training, models and reports."""

from django.urls import URLPattern

site: list[URLPattern] = []
pages: list[URLPattern] = []
api: list[URLPattern] = []
