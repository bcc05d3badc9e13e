"""The corpora that a person can reach, and new ones."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.paging import PAGE, page_of, paged
from annotation.api.request import sender, validated
from annotation.models import Corpus
from annotation.policies import corpus_for, require_admin, visible_corpora
from annotation.selectors.progress import corpus_progress
from annotation.services.corpora import create_corpus
from annotation.views.corpora import CorpusForm


class CorpusSerializer(serializers.ModelSerializer):
    live_model = serializers.IntegerField(source="live_model.number", default=None, read_only=True)

    class Meta:
        model = Corpus
        fields = ("slug", "name", "language", "live_model", "created")
        read_only_fields = ("slug",)
        extra_kwargs = {"language": {"validators": CorpusForm.base_fields["language"].validators}}


class CorpusProgressSerializer(CorpusSerializer):
    messages = serializers.IntegerField(source="progress.messages")
    tokens = serializers.IntegerField(source="progress.tokens")
    done_messages = serializers.IntegerField(source="progress.done_messages")
    done_tokens = serializers.IntegerField(source="progress.done_tokens")

    class Meta:
        model = Corpus
        fields = (
            *CorpusSerializer.Meta.fields,
            *("messages", "tokens", "done_messages", "done_tokens"),
        )


@extend_schema(
    methods=["GET"],
    operation_id="corpora_list",
    description="The corpora that you are a member of.",
    parameters=[PAGE],
    responses=page_of(CorpusSerializer),
)
@extend_schema(
    methods=["POST"],
    description="Create a corpus. This needs a site admin.",
    request=CorpusSerializer,
    responses={201: CorpusSerializer},
)
@api_view(["GET", "POST"])
def corpora(request: Request) -> Response:
    if request.method != "POST":
        visible = visible_corpora(request.user).select_related("live_model").order_by("slug")
        return paged(request, visible, CorpusSerializer)
    require_admin(request.user)
    given = validated(CorpusSerializer, request.data)
    name, language = given["name"], given.get("language", "")
    created = create_corpus(name, language, sender(request))
    return Response(CorpusSerializer(created).data, status=201)


@extend_schema(responses=CorpusProgressSerializer)
@api_view(["GET"])
def corpus(request: Request, slug: str) -> Response:
    """A corpus, and how much of it is done."""
    found = corpus_for(request.user, slug)
    described = vars(found) | {"live_model": found.live_model, "progress": corpus_progress(found)}
    return Response(CorpusProgressSerializer(described).data)
