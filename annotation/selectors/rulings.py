"""Rulings, and the gold that conflicts with them. A ruling holds in any letter case."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import Count, QuerySet

from annotation.models import Corpus, Dismissal, Ruling, Unit, word_key
from annotation.selectors.findings import gold_units, same_unit


def conflicts(ruling: Ruling) -> QuerySet[Unit]:
    """In the order of the text, without the exceptions that a curator has allowed."""
    units = gold_units(ruling.corpus).filter(source_key=ruling.source_key)
    differing = units.exclude(target_key=word_key(ruling.target))
    return differing.filter(~same_unit(ruling.exceptions.all())).order_by("message", "start")


def conflict_counts(corpus: Corpus, rulings: Sequence[Ruling]) -> Counter[str]:
    """By the ruling's `source_key`."""
    ruled = {ruling.source_key: word_key(ruling.target) for ruling in rulings}
    counts: Counter[str] = Counter()
    units = gold_units(corpus).filter(source_key__in=list(ruled))
    for source, target, count in units.values_list("source_key", "target_key").annotate(
        Count("pk")
    ):
        counts[source] += count if target != ruled[source] else 0
    allowed = Dismissal.objects.filter(
        same_unit(Unit.objects.filter(gold=True)), ruling__in=rulings
    )
    counts.subtract(allowed.values_list("ruling__source_key", flat=True))
    return +counts
