"""A passage as the editor shows it to one person."""

from typing import Any, TypedDict

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Sum

from annotation.models import (
    Capacity,
    Corpus,
    Document,
    Message,
    Passage,
    Revision,
    State,
    StoredUnit,
    Suggestion,
)
from annotation.models.stored_units import undecided
from annotation.selectors.comments import CommentShown, comments_shown
from annotation.selectors.open_work import rivals, unsettled
from annotation.selectors.proposals import Proposal, proposals, stored_suggestions
from annotation.selectors.standings import standings
from engine.core.tokenizer import is_protected

NEIGHBOURS = 2


class VersionShown(TypedDict):
    revision: int | None
    state: str
    language: str
    units: list[dict[str, Any]]


class Line(TypedDict):
    speaker: str
    time: str
    text: str


class MessageShown(VersionShown, Line):
    id: int
    tokens: list[str]
    protected: list[int]
    source_language: str
    capacity: str
    suggestions: list[Proposal]
    comments: list[CommentShown]


class PassageFeed(TypedDict):
    id: int
    document: str
    offset: int
    """How many of the document's messages come before this passage."""
    total: int
    blind: bool
    model: int | None
    pending: bool
    """The live model has yet to suggest for this passage."""
    leased_to: list[str]
    """Colleagues who are working here and leave no room for this person."""
    previous: int | None
    following: int | None
    before: list[Line]
    after: list[Line]
    messages: list[MessageShown]


def passage_feed(corpus: Corpus, person: User, passage: Passage) -> PassageFeed:
    messages = list(passage.messages.order_by("pk"))
    worded = [] if passage.blind else [message for message in messages if message.token_count]
    machine = stored_suggestions(corpus, worded)
    proposed = proposals(corpus, person.pk, worded, machine)
    standing = standings(messages)
    comments = comments_shown(person, standing)
    model = corpus.live_model.number if corpus.live_model else None
    document = passage.document
    earlier = document.passages.filter(position__lt=passage.position)
    with_text = document.passages.filter(message_count__gt=0).order_by("position")
    worded_passages = with_text.values_list("pk", flat=True)
    shared = passage.assignments.exclude(person=person).exists()
    return {
        "id": passage.pk,
        "document": document.name,
        "offset": earlier.aggregate(count=Sum("message_count", default=0))["count"],
        "total": document.message_count,
        "blind": passage.blind,
        "model": model,
        "pending": bool(model) and any(machine.get(m.pk, (None,))[0] != model for m in worded),
        "leased_to": (shared and rivals(passage, person)) or [],
        "previous": worded_passages.filter(position__lt=passage.position).last(),
        "following": worded_passages.filter(position__gt=passage.position).first(),
        "before": _neighbours(passage, -1),
        "after": _neighbours(passage, 1),
        "messages": [
            {
                "id": m.pk,
                **_line(m),
                "tokens": m.tokens,
                "protected": [at for at, token in enumerate(m.tokens) if is_protected(token)],
                "source_language": m.language,
                "capacity": Capacity.ANNOTATOR,
                **version_shown(m, standing[m.pk].shown_to(person.pk, Capacity.ANNOTATOR)),
                "suggestions": proposed.get(m.pk, []),
                "comments": comments[m.pk],
            }
            for m in messages
        ],
    }


def version_shown(message: Message, revision: Revision | None) -> VersionShown:
    """Units come without the names of those who decided them, which no client may set."""
    units = revision.units if revision else undecided(message.token_count)
    return {
        "revision": revision.pk if revision else None,
        "state": revision.state if revision else State.DRAFT,
        "language": revision.language if revision else "",
        "units": [_nameless(unit) for unit in units],
    }


def _nameless(unit: StoredUnit) -> dict[str, Any]:
    data = {"target": None} | unit.as_json()
    data.pop("by", None)
    return data | {"parts": [*map(_nameless, unit.parts)]} if unit.parts else data


def _line(message: Message) -> Line:
    return {"speaker": message.speaker, "time": message.time, "text": message.text}


def _neighbours(passage: Passage, step: int) -> list[Line]:
    beside = Passage.objects.filter(document=passage.document_id, position=passage.position + step)
    nearest = Message.objects.filter(passage__in=beside).order_by("pk" if step > 0 else "-pk")
    return [_line(message) for message in list(nearest[:NEIGHBOURS])[::step]]


def lacking_suggestions(corpus: Corpus, passage: Passage, ahead: int) -> list[Passage]:
    """Of this passage and the next ones in its document, those new to the live model."""
    window = range(passage.position, passage.position + ahead + 1)
    passages = Passage.objects.filter(document=passage.document_id, position__in=window)
    stored = Suggestion.objects.filter(message=OuterRef("pk"), model=corpus.live_model_id)
    waiting = Message.objects.filter(~Exists(stored), passage=OuterRef("pk"), token_count__gt=0)
    return list(passages.filter(Exists(waiting)).order_by("position"))


def first_unfinished(corpus: Corpus, document: Document) -> Passage | None:
    """Or the document's first passage, if all are finished."""
    unfinished = unsettled(corpus).filter(document=document).order_by("position").first()
    return unfinished or document.passages.order_by("position").first()
