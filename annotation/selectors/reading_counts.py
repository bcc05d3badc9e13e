"""Counts each spelling's normalizations, without going through every `und` for every passage."""

import functools
import time
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Count, Min, Q, QuerySet

from annotation.models import Corpus, Provenance, Unit

FREQUENT = 100
"""From so much gold on, a spelling's counts are kept between requests."""
FRESH_SECONDS = 300
RECOUNTED_UNITS = 3000
"""A request counts the oldest of those again, until it has read so many units."""


class Tally(NamedTuple):
    unit: int
    """One of the units counted. What is kept names it and not its text, which may be redacted."""
    total: int
    gold: int
    trained: int


class _Kept(NamedTuple):
    counted: float
    tallies: list[Tally]


def trained_on(corpus: Corpus) -> Q:
    """The units older than the live model; with no model, those that no person has just decided."""
    if model := corpus.live_model:
        return Q(gold=True, revision__lte=model.last_revision)
    return Q(provenance=Provenance.IMPORTED)


def reading_counts(
    corpus: Corpus, person_id: int, keys: Collection[str]
) -> dict[str, dict[str, Tally]]:
    """By `word_key` and target. Of a frequent spelling, only the gold is counted."""
    kept = _kept_for(corpus.pk, corpus.created, corpus.live_model_id)
    wanted = _not_due({key: found for key in keys if (found := kept.get(key))})
    units = Unit.objects.filter(pk__in=[t.unit for tallies in wanted.values() for t in tallies])
    targets = dict(units.values_list("pk", "target"))
    counts = {
        key: {targets[tally.unit]: tally for tally in tallies}
        for key, tallies in wanted.items()
        if all(tally.unit in targets for tally in tallies)
    }
    missing = set(keys) - counts.keys()
    counted = _count(corpus, Unit.objects.seen_by(corpus, person_id).filter(source_key__in=missing))
    for key in missing:
        if is_frequent(tallies := counted.get(key, {})):
            # Gold is the same for everybody; work in progress may be private.
            gold = [tally._replace(total=tally.gold) for tally in tallies.values() if tally.gold]
            kept[key] = _Kept(time.monotonic(), gold)
        else:
            kept.pop(key, None)
    return counts | counted


def is_frequent(tallies: dict[str, Tally]) -> bool:
    return sum(tally.gold for tally in tallies.values()) >= FREQUENT


@functools.lru_cache(maxsize=32)
def _kept_for(*corpus_and_model: object) -> dict[str, _Kept]:
    return {}


def _not_due(kept: dict[str, _Kept]) -> dict[str, list[Tally]]:
    usable, recounted, fresh = {}, 0, time.monotonic() - FRESH_SECONDS
    for key, (counted, tallies) in sorted(kept.items(), key=lambda item: item[1].counted):
        if counted < fresh and recounted < RECOUNTED_UNITS:
            recounted += sum(tally.total for tally in tallies)
        else:
            usable[key] = tallies
    return usable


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
