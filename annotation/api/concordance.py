"""The concordance, for scripts; its page takes the same query."""

from typing import Any

from django.contrib.auth.models import User
from django.core.paginator import Page, Paginator
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import remove_query_param, replace_query_param

from annotation.api.request import sender, validated
from annotation.models import Corpus
from annotation.policies import corpus_for
from annotation.selectors.concordance import BATCH, Order, concordance
from annotation.selectors.lines import Line, lines
from annotation.selectors.occurrences import Match, Occurrences, Progress, Search, Side

PAGE_LINES = 50


class After(serializers.RegexField):
    """A place to go on from, written `MESSAGE.TOKEN`."""

    def __init__(self, **options: Any) -> None:
        super().__init__(r"^\d{1,18}\.\d{1,9}\Z", **options)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        text = super().run_validation(data)
        return tuple(map(int, text.split("."))) if text else None

    def to_representation(self, value: Any) -> str:
        return "{}.{}".format(*value)


class ConcordanceQuery(serializers.Serializer):
    q = serializers.CharField(max_length=200, help_text="Letter case does not matter")
    by = serializers.ChoiceField(Side.values, default=Side.ORIGINAL.value)
    match = serializers.ChoiceField(
        Match.values, default=Match.WORD.value, help_text="`word` also finds a phrase"
    )
    speaker = serializers.CharField(default="", allow_blank=True)
    document = serializers.IntegerField(default=None, min_value=1, max_value=2**63 - 1)
    state = serializers.ChoiceField(Progress.values, default="", allow_blank=True)
    sort = serializers.ChoiceField(
        Order.values, default=Order.TEXT.value, help_text=f"Within each {BATCH} occurrences"
    )
    after = After(default=None, help_text="Set by `next`")
    page = serializers.IntegerField(default=1, min_value=1, help_text="Set by `next`")


class LineSerializer(serializers.Serializer):
    message = serializers.IntegerField()
    token = serializers.IntegerField()
    passage = serializers.IntegerField()
    document = serializers.CharField()
    speaker = serializers.CharField()
    left = serializers.CharField()
    match = serializers.CharField()
    right = serializers.CharField()
    original = serializers.CharField()
    normalization = serializers.CharField(allow_null=True)
    state = serializers.CharField(help_text=", ".join(Progress.values))


class ConcordanceSerializer(serializers.Serializer):
    count = serializers.IntegerField(allow_null=True, help_text="Null if there are too many")
    next = serializers.URLField(allow_null=True)
    results = LineSerializer(many=True)


def answer(
    corpus: Corpus, person: User, query: dict[str, Any]
) -> tuple[Occurrences, Page, list[Line]]:
    """The batch, the page of it and that page's lines, for a valid `ConcordanceQuery`."""
    terms = {name: value for name, value in query.items() if name not in ("sort", "page")}
    found = concordance(Search(corpus, person.pk, **terms), query["sort"])
    page = Paginator(found.places, PAGE_LINES).get_page(query["page"])
    return found, page, lines(list(page), person.pk, normalize=query["by"] == Side.NORMALIZATION)


def next_url(url: str, found: Occurrences, page: Page) -> str | None:
    if page.has_next():
        return replace_query_param(url, "page", page.next_page_number())
    if found.more_after:
        after = After().to_representation(found.more_after)
        return replace_query_param(remove_query_param(url, "page"), "after", after)
    return None


@extend_schema(parameters=[ConcordanceQuery], responses=ConcordanceSerializer)
@api_view(["GET"])
def search(request: Request, slug: str) -> Response:
    """Occurrences of a word or phrase in context. Follow `next` to get them all."""
    corpus = corpus_for(request.user, slug)
    query = validated(ConcordanceQuery, request.query_params)
    found, page, results = answer(corpus, sender(request), query)
    following = next_url(request.build_absolute_uri(), found, page)
    body = {"count": found.total, "next": following, "results": results}
    return Response(ConcordanceSerializer(body).data)
