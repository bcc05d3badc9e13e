"""What waits for a curator: disagreements, edits after a decision, audits and questions."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import models
from django.db.models import F, OuterRef, QuerySet

from annotation.models import (
    Assignment,
    Capacity,
    Comment,
    Corpus,
    Document,
    Gold,
    Message,
    Passage,
    State,
    Version,
)
from annotation.selectors.audits import unchecked
from annotation.selectors.open_work import count_of, given_answers
from annotation.selectors.standings import standings


class Reason(models.TextChoices):
    """Why a message waits. Where several apply, the first counts."""

    DISAGREEMENT = "disagreement", "The annotators disagree"
    EDITED = "edited", "Edited after a curator's decision"
    UNFINISHED = "unfinished", "A curator has begun and not finished"
    AUDIT = "audit", "Drawn for the audit"


@dataclass(frozen=True, slots=True)
class Waiting:
    passage: int
    message: int
    reason: Reason


def waiting(corpus: Corpus, person: User, passage: Passage | None = None) -> list[Waiting]:
    """The messages that this curator can settle now, in the order of the text."""
    found: dict[int, Waiting] = {}
    for reason, messages in _by_reason(corpus, person, passage):
        for passage_id, pk in messages.values_list("passage", "pk"):
            found.setdefault(pk, Waiting(passage_id, pk, reason))
    return sorted(found.values(), key=lambda item: (item.passage, item.message))


def _by_reason(
    corpus: Corpus, person: User, passage: Passage | None
) -> Iterator[tuple[Reason, QuerySet[Message]]]:
    # Each query starts from the few rows that matter, never from the corpus's messages.
    place = {"passage": passage} if passage else {"passage__corpus": corpus}
    versions = Version.objects.filter(
        message__document__state=Document.State.READY,
        **{f"message__{name}": value for name, value in place.items()},
    )
    answers = count_of(given_answers().filter(message=OuterRef("pk")))
    own_drafts = person.versions.filter(capacity=Capacity.ANNOTATOR, state=State.DRAFT)
    ready = Message.objects.alias(answers=answers).filter(
        models.Q(passage__annotators=1)
        | models.Q(gold__isnull=False)
        | models.Q(answers__gte=2) & ~models.Q(pk__in=own_drafts.values("message"))
    )
    given = versions.filter(capacity=Capacity.ANNOTATOR).exclude(state=State.DRAFT)
    double = given.filter(message__passage__annotators=2, message__gold=None)
    yield Reason.DISAGREEMENT, ready.filter(pk__in=double.values("message"))

    later = given.filter(
        message__gold__basis=Gold.Basis.CURATED, revision__gt=F("message__gold__revision")
    )
    edited = Message.objects.filter(pk__in=later.values("message")).select_related("passage")
    differing = [pk for pk, standing in standings(list(edited)).items() if standing.overruled]
    yield Reason.EDITED, Message.objects.filter(pk__in=differing)

    begun = versions.filter(capacity=Capacity.CURATOR, message__gold=None)
    yield Reason.UNFINISHED, ready.filter(pk__in=begun.values("message"))
    yield Reason.AUDIT, ready.filter(pk__in=unchecked(corpus).values("message"), **place)


def open_questions(corpus: Corpus) -> QuerySet[Comment]:
    questions = Comment.objects.filter(message__corpus=corpus, kind=Comment.Kind.QUESTION)
    return questions.filter(replies=None).order_by("pk")


def readable(person: User, questions: list[Comment]) -> set[int]:
    """A question gives its asker's answer away, so a possible second annotator may not read it."""
    standing = standings([question.message for question in questions])
    withdrawn = person.assignments.filter(state=Assignment.State.WITHDRAWN)
    stays_out = set(withdrawn.values_list("passage", flat=True))
    return {
        question.pk
        for question in questions
        if question.author_id == person.pk
        or question.message.passage_id in stays_out
        or standing[question.message_id].open_to(person.pk)
        or standing[question.message_id].open_to_curator(person.pk)
    }


def answers_for(corpus: Corpus, person: User) -> QuerySet[Comment]:
    """The answers to this person's questions."""
    return Comment.objects.filter(answers__author=person, message__corpus=corpus)
