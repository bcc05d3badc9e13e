"""The browsable description of the API: Swagger UI, from this server's own files."""

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


# Swagger UI's style sheet embeds its icons.
@csp_update({"img-src": ["'self'", "data:"]})
def api_reference(request: HttpRequest) -> HttpResponse:
    return render(request, "operations/api_reference.html")
