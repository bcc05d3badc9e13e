"""The API's one error shape: {"error": {"code", "message", "details"}}."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views import defaults
from rest_framework import exceptions, serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from annotation.errors import USER_ERRORS


class ErrorBody(serializers.Serializer):
    code = serializers.CharField()
    message = serializers.CharField()
    details = serializers.JSONField(allow_null=True)


class ErrorSerializer(serializers.Serializer):
    error = ErrorBody()


def error_body(code: str, message: str, details: Any = None) -> dict[str, Any]:
    return {"error": {"code": code, "message": message, "details": details}}


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, USER_ERRORS):
        return Response(error_body("refused", str(error)), status=400)
    if isinstance(error, OperationalError):
        message = f"The database is not available: {str(error).splitlines()[0]}."
        return Response(error_body("unavailable", message), status=503)
    if isinstance(error, PermissionDenied):
        return Response(error_body("role_needed", str(error)), status=403)
    if isinstance(error, Http404):
        error = exceptions.NotFound()
    response = exception_handler(error, context)
    if response and isinstance(error, exceptions.ValidationError):
        response.data = error_body("invalid", _first_problem(error.detail), error.detail)
    elif response and isinstance(error, exceptions.APIException):
        response.data = error_body(error.default_code, str(error.detail))
    return response


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    page = _outside_a_view(request, 404, "not_found", "There is no such route. /api/ lists them.")
    return page or defaults.page_not_found(request, exception)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    page = _outside_a_view(request, 400, "invalid", "The request is malformed or too large.")
    return page or defaults.bad_request(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    page = _outside_a_view(request, 500, "server_error", "The server's log has the details.")
    return page or defaults.server_error(request)


def _outside_a_view(
    request: HttpRequest, status: int, code: str, message: str
) -> JsonResponse | None:
    if not request.path_info.startswith("/api/"):
        return None
    return JsonResponse(error_body(code, message), status=status)


def _first_problem(detail: Any) -> str:
    if isinstance(detail, dict):
        field, problem = next(iter(detail.items()))
        return f"{field}: {_first_problem(problem)}"
    return _first_problem(next(filter(None, detail))) if isinstance(detail, list) else str(detail)
