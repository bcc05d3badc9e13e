"""The health endpoint, for a proxy or a monitor. It needs no sign-in and names no corpus."""

from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from annotation.selectors import health as selector


@login_not_required
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """200 while people can annotate, which they can without any worker; else 503."""
    try:
        state = selector.health()
    except Error:
        return JsonResponse({"status": "down", "database": False}, status=503)
    return JsonResponse(
        {
            "status": "ok" if state.ok else "degraded",
            "database": True,
            "workers": state.workers,
            "scheduler": state.sweeping,
        }
    )
