"""Log lines that hold no corpus text, no query string and no secret link."""

import logging
import time
import traceback
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

logger = logging.getLogger("normapp.requests")
Handler = Callable[[HttpRequest], HttpResponse]


def _place(request: HttpRequest) -> str:
    """The request's path, with only the corpus and the numbers filled in."""
    try:
        match = request.resolver_match or resolve(request.path_info)
    except Resolver404:
        return "(unknown path)"
    place = request.path
    for name, value in match.kwargs.items():
        if name != "slug" and not isinstance(value, int) and value:
            place = place.replace(str(value), f"<{name}>")
    return place


def log_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        start = time.monotonic()
        response = get_response(request)
        if logger.isEnabledFor(logging.INFO):
            ms = 1000 * (time.monotonic() - start)
            logger.info(
                "%s %s %s %.0f ms", request.method, _place(request), response.status_code, ms
            )
        return response

    return middleware


class PrivateFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def formatMessage(self, record: logging.LogRecord) -> str:
        # Django's own lines quote the path, and some an exception that quotes the request.
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            status = getattr(record, "status_code", "")
            record.message = f"{request.method} {_place(request)} {status}"
        return super().formatMessage(record)

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # Another handler may have left its own rendering there.
        return super().format(record)

    def formatException(self, info: Any) -> str:
        """The stack and the type of each exception, but not its message, which may quote text."""
        error, parts, seen = info[1], list[str](), set()
        while error is not None and id(error) not in seen:
            seen.add(id(error))
            stack = "".join(traceback.format_tb(error.__traceback__))
            parts.append(f"{stack}{type(error).__name__}{_harmless_detail(error)}")
            error = error.__cause__ or error.__context__
        return "Traceback (most recent call last):\n" + "\nwhich led to:\n".join(reversed(parts))


def _harmless_detail(error: BaseException) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f": {error.strerror}"
    if isinstance(error, AttributeError | NameError) and error.name:
        return f": {error.name}"
    if isinstance(error, OperationalError | ImportError):
        return ": " + str(error).partition("\n")[0]
    return ""
