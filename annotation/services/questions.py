"""Answers annotators' questions."""

from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from annotation.errors import Refusal
from annotation.models import Capacity, Comment, Corpus
from annotation.selectors.curation import answers_for, readable
from annotation.services.assignments import withdraw
from annotation.services.editing import add_comment


@transaction.atomic
def answer(question: Comment, curator: User, text: str, request_id: UUID | None = None) -> Comment:
    """A repeated request gets the answer that it made the first time."""
    if not readable(curator, [question]):
        raise Refusal("You cannot read this question yet.")
    kind, token = Comment.Kind.ANSWER, question.token
    comment = add_comment(question.message, curator, request_id or uuid4(), kind, text, token)
    question.replies.add(comment)
    return comment


def stay_out_to_read(question: Comment, curator: User) -> None:
    passage = question.message.passage
    if curator.versions.filter(message__passage=passage, capacity=Capacity.ANNOTATOR).exists():
        raise Refusal("You are annotating this passage. Finish the message to read the question.")
    withdraw(passage, curator)


def mark_read(corpus: Corpus, person: User, up_to: int) -> None:
    answers_for(corpus, person).filter(read=None, pk__lte=up_to).update(read=timezone.now())
