"""The root of the URL tree."""

from django.urls import include, path

urlpatterns = [path("", include("annotation.urls"))]
