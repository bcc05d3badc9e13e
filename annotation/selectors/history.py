"""A corpus's changesets, with as much of their content as a person may see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet, Subquery

from annotation.models import (
    Capacity,
    Changeset,
    Corpus,
    Message,
    Revision,
    Role,
    Standing,
    Undo,
)
from annotation.policies import role_in
from annotation.selectors.changes import Step, Units, steps
from annotation.selectors.open_work import count_of
from annotation.selectors.standings import standings


@dataclass(frozen=True, slots=True)
class Difference:
    source: str
    old: Units
    new: Units


@dataclass(frozen=True, slots=True)
class ChangedMessage:
    """Has no `step` while the change is a colleague's answer that the person must not see yet."""

    message: Message
    step: Step | None

    @property
    def differences(self) -> list[Difference]:
        tokens = self.message.tokens
        changes = self.step.changes if self.step else []
        return [Difference(" ".join(tokens[c.start : c.end]), c.old, c.new) for c in changes]

    @property
    def first_token(self) -> int:
        changes = self.step.changes if self.step else []
        return changes[0].start if changes else 0


@dataclass(frozen=True, slots=True)
class Entry:
    changeset: Changeset
    messages: int
    first: ChangedMessage | None
    undone_by: int | None
    """The undo that is in force, if there is one."""
    curation: bool
    may_undo: bool


def changesets(
    corpus: Corpus, author: int | None = None, kind: str = "", document: int | None = None
) -> QuerySet[Changeset]:
    """Newest first, without an import that is still running."""
    rows = corpus.changesets.select_related("author", "undo__job").order_by("-pk")
    hidden = corpus.documents.hidden()
    if hidden.exists():
        first = Revision.objects.filter(changeset=OuterRef("pk")).order_by("pk")
        imports = corpus.changesets.filter(kind=Changeset.Kind.IMPORT)
        running = imports.alias(document=Subquery(first.values("message__document")[:1]))
        rows = rows.exclude(pk__in=running.filter(document__in=hidden))
    if document:
        touching = Revision.objects.filter(message__document=document)
        rows = rows.filter(pk__in=touching.values("changeset"))
    if author:
        rows = rows.filter(author=author)
    return rows.filter(kind=kind) if kind else rows


def authors(corpus: Corpus) -> QuerySet[User]:
    own = corpus.changesets.filter(author=OuterRef("pk"))
    return User.objects.filter(Exists(own)).order_by("username")


def may_undo(person: User, changeset: Changeset) -> bool:
    curation = changeset.revisions.filter(capacity=Capacity.CURATOR).exists()
    return _may_undo(person, changeset, curation)


def _may_undo(person: User, changeset: Changeset, curation: bool) -> bool:
    needed = Role.CURATOR if curation else Role.ANNOTATOR
    own = changeset.author_id == person.pk and changeset.kind != Changeset.Kind.IMPORT
    return (role_in(person, changeset.corpus) or 0) >= (needed if own else Role.MANAGER)


def entries(page: Sequence[Changeset], person: User) -> list[Entry]:
    revisions = Revision.objects.filter(changeset=OuterRef("pk"))
    undos = Undo.objects.filter(changeset__undoes=OuterRef("pk"), complete=True)
    facts = {
        pk: rest
        for pk, *rest in Changeset.objects.filter(pk__in=[c.pk for c in page]).values_list(
            "pk",
            count_of(revisions),
            Subquery(revisions.order_by("pk").values("pk")[:1]),
            Subquery(undos.filter(changeset__undone_by=None).order_by("pk").values("pk")[:1]),
        )
    }
    firsts = changed_messages([first for _, first, _ in facts.values() if first], person)
    curated = Revision.objects.filter(pk__in=list(firsts), capacity=Capacity.CURATOR)
    curations = set(curated.values_list("changeset", flat=True))
    found = []
    for changeset in page:
        count, first, undone_by = facts[changeset.pk]
        curation = changeset.pk in curations
        allowed = bool(count) and _may_undo(person, changeset, curation)
        found.append(Entry(changeset, count, firsts.get(first), undone_by, curation, allowed))
    return found


def changed_messages(revision_ids: Iterable[int], person: User) -> dict[int, ChangedMessage]:
    """By revision id, oldest first."""
    ids = list(revision_ids)
    touched = Revision.objects.filter(pk__in=ids).values("message")
    messages = (
        Message.objects.select_related("passage", "document").filter(pk__in=touched).in_bulk()
    )
    current = standings(messages.values())
    return {
        step.revision.pk: ChangedMessage(
            step.message, step if _visible(step, current[step.message.pk], person) else None
        )
        for step in steps(ids, messages)
    }


def _visible(step: Step, standing: Standing, person: User) -> bool:
    return standing.open_to(person.pk) or step.revision.author_id == person.pk
