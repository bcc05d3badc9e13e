"""What waits for a curator: disagreements, edits after a decision, audits and questions."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import models
from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.models import (
    Assignment,
    Capacity,
    Comment,
    Corpus,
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
    # Each query starts from the few rows that matter; a join would start from all messages.
    messages = Message.objects.of(corpus)
    versions, gold = Version.objects.all(), Gold.objects.of(corpus)
    if passage:
        messages, gold = messages.filter(passage=passage), gold.filter(passage=passage)
        versions = versions.filter(message__passage=passage)
    answers = given_answers().filter(message=OuterRef("pk"))
    own_drafts = person.versions.filter(capacity=Capacity.ANNOTATOR, state=State.DRAFT)
    answered = Q(answers__gte=2) & ~Exists(own_drafts.filter(message=OuterRef("pk")))
    ready = messages.alias(answers=count_of(answers)).filter(
        Q(passage__annotators=1) | Q(gold__isnull=False) | answered
    )

    def among(rows: QuerySet, wanted: QuerySet[Message]) -> QuerySet[Message]:
        matching = rows.filter(Exists(wanted.filter(pk=OuterRef("message"))))
        return Message.objects.filter(pk__in=matching.values("message"))

    lacking_gold = versions.filter(~Exists(Gold.objects.filter(pk=OuterRef("message"))))
    given = lacking_gold.filter(capacity=Capacity.ANNOTATOR)
    yield Reason.DISAGREEMENT, among(given, ready.filter(passage__annotators=2))

    later = Exists(answers.filter(revision__gt=OuterRef("revision")))
    edited = among(gold.filter(later, basis=Gold.Basis.CURATED), ready).select_related("passage")
    differing = [pk for pk, standing in standings(list(edited)).items() if standing.overruled]
    yield Reason.EDITED, Message.objects.filter(pk__in=differing)

    yield Reason.UNFINISHED, among(lacking_gold.filter(capacity=Capacity.CURATOR), ready)
    yield Reason.AUDIT, among(unchecked(corpus), ready)


def _comments(corpus: Corpus) -> QuerySet[Comment]:
    return Comment.objects.filter(Exists(corpus.messages.filter(pk=OuterRef("message"))))


def open_questions(corpus: Corpus) -> QuerySet[Comment]:
    return _comments(corpus).filter(kind=Comment.Kind.QUESTION, replies=None).order_by("pk")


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
    return _comments(corpus).filter(answers__author=person)
