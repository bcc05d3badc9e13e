"""What an API request carries: who sends it, and data to check."""

from typing import Any, cast

from django.contrib.auth.models import User
from rest_framework.request import Request
from rest_framework.serializers import Serializer


def sender(request: Request) -> User:
    """Every route requires authentication, so this is never the anonymous user."""
    return cast(User, request.user)


def validated(form: type[Serializer], data: Any, **context: Any) -> dict[str, Any]:
    serializer = form(data=data, context=context)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data
