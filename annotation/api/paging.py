"""Pages of a list for function views: {count, next, previous, results}."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, inline_serializer
from rest_framework import serializers
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response

PAGE = OpenApiParameter("page", int, description="From 1; a page has 100 results.")


def page_of(item: type[serializers.Serializer]) -> serializers.Serializer:
    """The shape of `paged`'s answer, for the schema."""
    fields: dict[str, Any] = {
        "count": serializers.IntegerField(),
        "next": serializers.URLField(allow_null=True),
        "previous": serializers.URLField(allow_null=True),
        "results": item(many=True),
    }
    return inline_serializer(f"{item.__name__.removesuffix('Serializer')}Page", fields)


def paged(request: Request, rows: Any, item: type[serializers.Serializer]) -> Response:
    paginator = PageNumberPagination()
    page: Any = paginator.paginate_queryset(rows, request)
    return paginator.get_paginated_response(item(page, many=True).data)
