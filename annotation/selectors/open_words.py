"""Which occurrences a person may decide by word, and which words have most undecided ones."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Subquery, When
from django.utils import timezone

from annotation.models import (
    Assignment,
    Capacity,
    Corpus,
    Document,
    Gold,
    Message,
    Reservation,
    State,
    Token,
    Unit,
    Version,
    WordType,
)
from annotation.models.fields import escape_nul
from annotation.selectors.lines import deciding_units, written
from engine.core.tokenizer import is_protected

FIRST_TYPES = 400
CHECKED_AT_ONCE = 60


@dataclass(frozen=True, slots=True)
class OpenWord:
    key: str
    count: int
    undecided: int


def open_messages(corpus: Corpus, person: User) -> QuerySet[Message]:
    """Messages that are not done, not blind, and nobody else's work."""
    leases = Assignment.objects.filter(passage=OuterRef("passage"), state=Assignment.State.LEASED)
    held_by_others = leases.filter(expires__gt=timezone.now()).exclude(person=person)
    reservations = Reservation.objects.filter(document=OuterRef("document"))
    versions = Version.objects.filter(message=OuterRef("pk"))
    by_others = versions.filter(author__isnull=False).exclude(author=person)
    # A version that was undone leaves no decided unit, and is no longer in the way.
    worked_on = Exists(by_others) & Exists(Unit.objects.filter(message=OuterRef("pk")))
    kept_for_others = Exists(reservations) & ~Exists(reservations.filter(person=person))
    single = Q(passage__annotators=1) & ~worked_on & ~Exists(held_by_others) & ~kept_for_others
    # Deciding here makes someone one of the two annotators, so it takes an assignment.
    own_finished = versions.filter(author=person, capacity=Capacity.ANNOTATOR).exclude(
        state=State.DRAFT
    )
    double = Q(passage__annotators__gt=1) & Exists(leases.filter(person=person))
    return Message.objects.filter(
        single | (double & ~Exists(own_finished)),
        document__corpus=corpus,
        document__state=Document.State.READY,
        passage__blind=False,
        gold=None,
    )


def open_tokens(corpus: Corpus, person: User) -> QuerySet[Token]:
    # A scalar subquery is run token by token, so a query that wants a few of them stops early.
    message = open_messages(corpus, person).filter(pk=OuterRef("message")).values("pk")
    # CASE makes the cheap test come first, which a long run of gold needs.
    no_gold = ~Exists(Gold.objects.filter(message=OuterRef("message")))
    tokens = Token.objects.alias(open=Case(When(no_gold, then=Subquery(message))))
    return tokens.filter(~Exists(deciding_units(person.pk)), open__isnull=False)


def open_words(
    corpus: Corpus, person: User, prefix: str = "", below: tuple[int, str] | None = None
) -> Iterator[OpenWord]:
    """Words with a line for this person to review, most undecided first, then by the alphabet.

    `below` is the number of undecided occurrences and the key of the word to go on behind.
    """
    # Without this bound, each word's search would go through the gold at the end of the text.
    unsettled = corpus.messages.filter(gold=None, token_count__gt=0)
    last = unsettled.values_list("pk", flat=True).last() or 0
    tokens = open_tokens(corpus, person).filter(message__lte=last)
    waiting: dict[int, OpenWord] = {}
    for pk, word in _ranked(corpus, person, prefix):
        if not below or (-word.undecided, word.key) > (-below[0], below[1]):
            waiting[pk] = word
        if len(waiting) == CHECKED_AT_ONCE:
            yield from _reviewable(tokens, waiting)
            waiting = {}
    yield from _reviewable(tokens, waiting)


def undecided_count(corpus: Corpus, person: User, word: WordType) -> int:
    """The number under which the word is ranked."""
    return word.count - _settled(corpus, person, word.key)[word.key]


def _settled(corpus: Corpus, person: User, part: str) -> Counter[str]:
    """How many tokens are decided or excluded, at least of each word that contains `part`."""
    settled: Counter[str] = Counter()
    units = Unit.objects.seen_by(corpus, person.pk)
    if part:
        units = units.filter(source_key__contains=escape_nul(part))
    for source, count in units.values_list("source_key").annotate(count=Count("*")):
        for key in source.split(" "):
            settled[key] += count
    excluded = Gold.objects.filter(corpus=corpus, state=State.EXCLUDED).values("pk")
    tokens = Token.objects.filter(message__in=excluded).values_list("word_type__key")
    settled.update(dict(tokens.annotate(Count("pk"))))
    return settled


def _ranked(corpus: Corpus, person: User, prefix: str) -> Iterator[tuple[int, OpenWord]]:
    """Reads ever more of the most frequent words, and yields those that no rarer one can pass."""
    settled = _settled(corpus, person, prefix)
    # Adding 0 makes SQLite read the table in one pass instead of row by row through an index.
    types = WordType.objects.alias(of=F("corpus") + 0).filter(of=corpus.pk)
    if prefix:
        types = types.filter(key__startswith=escape_nul(prefix))
    size, ceiling = FIRST_TYPES, float("inf")
    while ceiling > 0:
        rows = list(types.order_by("-count").values_list("pk", "key", "count")[:size])
        floor = rows[-1][2] if len(rows) == size else 0
        words = ((pk, OpenWord(key, count, count - settled[key])) for pk, key, count in rows)
        certain = [(pk, word) for pk, word in words if floor < word.undecided <= ceiling]
        yield from sorted(certain, key=lambda item: (-item[1].undecided, item[1].key))
        size, ceiling = size * 10, floor


def _reviewable(tokens: QuerySet[Token], words: dict[int, OpenWord]) -> Iterator[OpenWord]:
    tokens = tokens.filter(word_type=OuterRef("pk"))
    # From the end, since work tends to begin at the start of the text.
    last = Subquery(tokens.order_by("-message", "-position").values("pk")[:1])
    ids = WordType.objects.filter(pk__in=list(words)).annotate(last=last).values_list("last")
    samples = Token.objects.filter(pk__in=[pk for (pk,) in ids if pk])
    places = {pk: place for pk, *place in samples.values_list("word_type", "message", "position")}
    messages = written({message for message, _ in places.values()})
    for pk, word in words.items():
        # A key has lost its capitals, by which a placeholder is known.
        if pk in places and not is_protected(messages[places[pk][0]][places[pk][1]].text):
            yield word
