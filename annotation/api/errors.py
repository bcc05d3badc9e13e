"""The API's one error shape: {"error": {"code", "message", "details"}}."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import OperationalError
from django.http import Http404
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
    if isinstance(error, Http404):
        error = exceptions.NotFound()
    elif isinstance(error, PermissionDenied):
        error = exceptions.PermissionDenied(*error.args)
    response = exception_handler(error, context)
    if response and isinstance(error, exceptions.ValidationError):
        response.data = error_body("invalid", _first_problem(error.detail), error.detail)
    elif response and isinstance(error, exceptions.APIException):
        response.data = error_body(error.default_code, str(error.detail))
    return response


def _first_problem(detail: Any) -> str:
    if isinstance(detail, dict):
        field, problem = next(iter(detail.items()))
        return f"{field}: {_first_problem(problem)}"
    return _first_problem(next(filter(None, detail))) if isinstance(detail, list) else str(detail)
