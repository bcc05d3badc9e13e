"""Each person's first finished revision of a message: what they thought before any discussion."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from annotation.models import Assignment, Capacity, Corpus, Document, Message, Revision, State

BATCH = 500


@dataclass(frozen=True, slots=True)
class Answered:
    """A message with as many independent answers as its passage asks for, the oldest first."""

    message: Message
    tokens: list[str]
    answers: list[Revision]
    when: datetime

    @property
    def excluded(self) -> bool:
        return any(answer.state == State.EXCLUDED for answer in self.answers)


def first_answers(corpus: Corpus) -> Iterator[Answered]:
    withdrawn = corpus.assignments.filter(state=Assignment.State.WITHDRAWN)
    partial = set(withdrawn.values_list("passage", "person"))
    finished = Revision.objects.filter(
        message__corpus=corpus, message__document__state=Document.State.READY
    ).exclude(state=State.DRAFT)
    rows = finished.order_by("message", "pk").values_list(
        *("message", "message__passage", "message__passage__annotators"),
        *("pk", "author", "capacity", "changeset__created"),
    )
    chosen: list[tuple[list[int], datetime]] = []
    for (_, passage, wanted), revisions in groupby(list(rows), key=lambda row: row[:3]):
        first: dict[int, int] = {}
        for *_, pk, author, capacity, when in revisions:
            # Whoever comes after imported gold or a curator's decision has been shown it.
            if capacity != Capacity.ANNOTATOR:
                break
            if (passage, author) not in partial:
                first.setdefault(author, pk)
            if len(first) == wanted:
                chosen.append((list(first.values()), when))
                break
    for start in range(0, len(chosen), BATCH):
        yield from _loaded(corpus, chosen[start : start + BATCH])


def _loaded(corpus: Corpus, chosen: list[tuple[list[int], datetime]]) -> Iterator[Answered]:
    found = Revision.objects.in_bulk([pk for ids, _ in chosen for pk in ids])
    messages = corpus.messages.in_bulk({revision.message_id for revision in found.values()})
    for ids, when in chosen:
        # A message may have been deleted since its revisions were listed.
        if found.keys() >= set(ids) and (message := messages.get(found[ids[0]].message_id)):
            yield Answered(message, message.tokens, [found[pk] for pk in ids], when)
