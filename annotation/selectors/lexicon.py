"""Each normalization in the gold, with the spellings that it has had."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db import models
from django.db.models import Count, Q, QuerySet

from annotation.models import Corpus, Unit, word_key
from annotation.models.fields import escape_nul
from annotation.selectors.findings import gold_units


class Order(models.TextChoices):
    FREQUENCY = "frequency", "Most frequent"
    SPELLINGS = "spellings", "Most spellings"
    ALPHABET = "alphabet", "Alphabet"


@dataclass(frozen=True, slots=True)
class Entry:
    target: str
    spellings: list[tuple[str, int]]
    """In lower case, most frequent first."""

    @property
    def count(self) -> int:
        return sum(count for _, count in self.spellings)


def headwords(corpus: Corpus, q: str = "", order: str = Order.FREQUENCY) -> QuerySet:
    """The keys of the normalizations that contain `q`, or have a spelling that does."""
    units = _matching(corpus, q).values_list("target_key", flat=True)
    size = Count("source_key", distinct=True) if order == Order.SPELLINGS else Count("pk")
    first = [] if order == Order.ALPHABET else ["-size"]
    return units.alias(size=size).order_by(*first, "target_key")


def entries(corpus: Corpus, keys: Sequence[str]) -> list[Entry]:
    """In the order of the keys. Normalizations that differ in letter case are entries apart."""
    rank = {key: at for at, key in enumerate(keys)}
    found = _entries(gold_units(corpus).filter(target_key__in=list(keys)))
    return sorted(found, key=lambda entry: (rank[word_key(entry.target)], -entry.count))


def lexicon_rows(corpus: Corpus, q: str = "") -> Iterator[tuple[str, str, int]]:
    """Normalization, spelling and count, by the alphabet."""
    found = _entries(_matching(corpus, q))
    for entry in sorted(found, key=lambda entry: (word_key(entry.target), entry.target)):
        yield from ((entry.target, spelling, count) for spelling, count in entry.spellings)


def _matching(corpus: Corpus, q: str) -> QuerySet[Unit]:
    units = gold_units(corpus)
    if not q:
        return units
    part = escape_nul(word_key(q))
    holding = units.filter(Q(target_key__contains=part) | Q(source_key__contains=part))
    return units.filter(target_key__in=holding.values("target_key"))


def _entries(units: QuerySet[Unit]) -> list[Entry]:
    spellings = defaultdict(list)
    counted = units.values_list("target", "source_key").annotate(count=Count("pk"))
    for target, spelling, count in counted.order_by("-count", "source_key"):
        spellings[target].append((spelling, count))
    return [Entry(*item) for item in spellings.items()]
