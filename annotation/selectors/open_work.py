"""Which passages still need a person, in the order in which they are handed out."""

from collections import Counter
from collections.abc import Iterator

from django.contrib.auth.models import User
from django.db.models import Count, Exists, F, Func, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from annotation.models import (
    Assignment,
    Capacity,
    Corpus,
    Gold,
    Message,
    Passage,
    Reservation,
    Split,
    State,
    Version,
)


def count_of(rows: QuerySet) -> Subquery:
    """The number of rows of a correlated query, 0 if there are none."""
    return Subquery(rows.order_by().values(count=Func("pk", function="COUNT")))


def unsettled(corpus: Corpus) -> QuerySet[Passage]:
    """Passages with a message that has no gold."""
    settled = count_of(Gold.objects.filter(passage=OuterRef("pk")))
    return Passage.objects.of(corpus).filter(message_count__gt=settled)


def given_answers() -> QuerySet[Version]:
    return Version.objects.filter(capacity=Capacity.ANNOTATOR).exclude(state=State.DRAFT)


def _needing(corpus: Corpus, person: User) -> QuerySet[Passage]:
    answers = given_answers().filter(message=OuterRef("pk"))
    lacking = (
        Message.objects.filter(passage=OuterRef("pk"), token_count__gt=0, gold=None)
        .alias(answers=count_of(answers))
        .filter(~Exists(answers.filter(author=person)), answers__lt=OuterRef("annotators"))
    )
    withdrawn = person.assignments.filter(state=Assignment.State.WITHDRAWN).values("passage")
    leases = corpus.assignments.filter(expires__gt=timezone.now()).exclude(person=person)
    held = leases.values("passage").alias(holders=Count("pk"))
    full = held.filter(holders__gte=F("passage__annotators")).values("passage")
    passages = unsettled(corpus).exclude(pk__in=withdrawn).exclude(pk__in=full)
    return passages.filter(Q(annotators=1) | Exists(lacking))


def candidates(corpus: Corpus, person: User) -> Iterator[QuerySet[Passage]]:
    """The passages that need this person, most urgent group first. `rivals` has the last word."""
    needing = _needing(corpus, person)
    reserved = count_of(Reservation.objects.filter(document=OuterRef("document")))
    own = person.assignments.filter(corpus=corpus).values("passage")
    yield needing.filter(pk__in=own).order_by("pk")
    yield needing.filter(document__in=person.reservations.values("document")).order_by("pk")

    free = needing.filter(annotators__gt=reserved)
    handed_out = corpus.assignments.values("passage")
    yield free.filter(pk__in=handed_out).order_by("pk")

    fresh = free.exclude(pk__in=handed_out)
    if not handed_out.exists():
        yield fresh.order_by("pk")
    for split in _due_splits(corpus):
        yield fresh.filter(split=split).order_by("draw")
    yield fresh.filter(split=Split.TRAIN).order_by(*training_order(corpus))
    yield fresh.order_by("draw")


def training_order(corpus: Corpus) -> tuple[str, ...]:
    return ("-priority", "pk") if corpus.passage_order == Corpus.Order.TEACHING else ("pk",)


def _due_splits(corpus: Corpus) -> list[Split]:
    """The held-out splits that have fallen behind their share of the corpus."""
    sizes = Counter(dict(corpus.passages.values_list("split").annotate(Count("pk"))))
    by_split = corpus.assignments.values_list("passage__split")
    handed = Counter(dict(by_split.annotate(Count("passage", distinct=True))))
    return [
        split
        for split in (Split.TEST, Split.DEV)
        if (handed[split] + 0.5) * sizes.total() <= (handed.total() + 1) * sizes[split]
    ]


def rivals(passage: Passage, person: User) -> list[str] | None:
    """The people whose leases leave no room for this person; None if they are not needed."""
    open_messages = passage.messages.filter(token_count__gt=0, gold=None)
    if passage.annotators == 1:
        open_messages = open_messages.exclude(versions__capacity=Capacity.CURATOR)
    answered: dict[int, set[int | None]] = {
        pk: set() for pk in open_messages.values_list("pk", flat=True)
    }
    if passage.annotators > 1:
        rows = given_answers().filter(message__in=list(answered)).values_list("message", "author")
        for message, author in rows:
            answered[message].add(author)
    wanting = [
        authors
        for authors in answered.values()
        if person.pk not in authors and len(authors) < passage.annotators
    ]
    if not wanting:
        return None
    leases = passage.assignments.filter(expires__gt=timezone.now()).exclude(person=person)
    holders = dict(leases.values_list("person", "person__username"))
    if any(len(authors | holders.keys()) < passage.annotators for authors in wanting):
        return []
    return sorted(name for pk, name in holders.items() if any(pk not in a for a in wanting))
