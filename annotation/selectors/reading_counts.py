"""Counts each spelling's normalizations, without going through every `und` for every passage."""

import time
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count, Min, Q, QuerySet

from annotation.models import Corpus, Provenance, Unit

FREQUENT = 100
"""From so much gold on, a spelling's counts may be some minutes old."""
KEPT_SECONDS = 300


class Tally(NamedTuple):
    unit: int
    """One of the units counted. The cache names it and not its text, which may be redacted."""
    total: int
    gold: int
    trained: int


def trained_on(corpus: Corpus) -> Q:
    """The units older than the live model; with no model, those that no person has just decided."""
    if model := corpus.live_model:
        return Q(gold=True, revision__lte=model.last_revision)
    return Q(provenance=Provenance.IMPORTED)


def reading_counts(
    corpus: Corpus, person_id: int, keys: Collection[str]
) -> dict[str, dict[str, Tally]]:
    """By `word_key` and target. Of a frequent spelling, only the gold is counted."""
    period = int(time.time() // KEPT_SECONDS)
    name = f"readings:{corpus.pk}:{corpus.created.timestamp()}:{corpus.live_model_id}:{period}"
    kept: dict[str, list[Tally]] = cache.get(name, {})
    wanted = {key: kept[key] for key in keys if key in kept}
    units = Unit.objects.filter(pk__in=[t.unit for tallies in wanted.values() for t in tallies])
    targets = dict(units.values_list("pk", "target"))
    counts = {
        key: {targets[tally.unit]: tally for tally in tallies}
        for key, tallies in wanted.items()
        if all(tally.unit in targets for tally in tallies)
    }
    visible = Unit.objects.seen_by(corpus, person_id)
    counted = _count(corpus, visible.filter(source_key__in=set(keys) - counts.keys()))
    frequent = {
        # Gold is the same for everybody; work in progress may be private.
        key: [tally._replace(total=tally.gold) for tally in tallies.values() if tally.gold]
        for key, tallies in counted.items()
        if is_frequent(tallies)
    }
    if frequent:
        cache.set(name, kept | frequent, KEPT_SECONDS)
    return counts | counted


def is_frequent(tallies: dict[str, Tally]) -> bool:
    return sum(tally.gold for tally in tallies.values()) >= FREQUENT


def _count(corpus: Corpus, units: QuerySet) -> dict[str, dict[str, Tally]]:
    counts: dict[str, dict[str, Tally]] = defaultdict(dict)
    for key, target, *numbers in units.values_list("source_key", "target").annotate(
        first=Min("pk"),
        total=Count("pk"),
        golden=Count("pk", filter=Q(gold=True)),
        trained=Count("pk", filter=trained_on(corpus)),
    ):
        counts[key][target] = Tally(*numbers)
    return counts
