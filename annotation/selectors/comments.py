"""The comments on messages that a person may read."""

from collections import defaultdict
from collections.abc import Mapping
from typing import TypedDict

from django.contrib.auth.models import User

from annotation.models import Comment, Standing


class CommentShown(TypedDict):
    id: int
    request_id: str
    kind: str
    author: str
    token: int | None
    answers: int | None
    text: str
    created: str


def comments_shown(
    person: User, standings: Mapping[int, Standing]
) -> defaultdict[int, list[CommentShown]]:
    """By message id. Until they may see colleagues' work: their own, and the answers to those."""
    shown = defaultdict(list)
    comments = Comment.objects.filter(message__in=list(standings)).order_by("pk")
    for comment in comments.select_related("author", "answers"):
        involved = comment.author_id, comment.answers and comment.answers.author_id
        if person.pk in involved or standings[comment.message_id].open_to(person.pk):
            shown[comment.message_id].append(comment_shown(comment))
    return shown


def comment_shown(comment: Comment) -> CommentShown:
    return {
        "id": comment.pk,
        "request_id": str(comment.request_id or ""),
        "kind": comment.kind,
        "author": comment.author.username,
        "token": comment.token,
        "answers": comment.answers_id,
        "text": comment.text,
        "created": comment.created.isoformat(),
    }
