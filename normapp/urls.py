"""The root of the URL tree."""

from django.urls import include, path

urlpatterns = [path("", include("annotation.urls"))]

handler400 = "annotation.api.errors.bad_request"
handler404 = "annotation.api.errors.not_found"
handler500 = "annotation.api.errors.server_error"
