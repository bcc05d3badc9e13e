"""Answers annotators' questions."""

from django.contrib.auth.models import User
from django.utils import timezone

from annotation.errors import Refusal
from annotation.models import Capacity, Comment, Corpus
from annotation.selectors.curation import answers_for, readable
from annotation.services.assignments import withdraw


def answer(question: Comment, curator: User, text: str) -> Comment:
    if not readable(curator, [question]):
        raise Refusal("You cannot read this question yet.")
    return question.replies.create(
        message=question.message,
        author=curator,
        kind=Comment.Kind.ANSWER,
        token=question.token,
        text=text,
    )


def stay_out_to_read(question: Comment, curator: User) -> None:
    passage = question.message.passage
    if curator.versions.filter(message__passage=passage, capacity=Capacity.ANNOTATOR).exists():
        raise Refusal("You are annotating this passage. Finish the message to read the question.")
    withdraw(passage, curator)


def mark_read(corpus: Corpus, person: User, up_to: int) -> None:
    answers_for(corpus, person).filter(read=None, pk__lte=up_to).update(read=timezone.now())
