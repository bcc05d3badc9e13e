"""Routes of training, models and reports."""

from django.urls import URLPattern, path

from annotation.views import charts

site = [path("charts/<scheme>/<signed>.svg", charts.picture, name="chart")]
pages: list[URLPattern] = []
api: list[URLPattern] = []
