"""What has been decided for some spellings, and how much of it the live model has learned."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from django.db.models import F, Max, Q, QuerySet

from annotation.models import Corpus, Document, Split, Unit
from annotation.selectors.reading_counts import Tally, is_frequent, reading_counts, trained_on
from engine.core.live_memory import RECENT

RARE = 20
"""Up to so many decisions, a spelling's dev and test gold can tell the model something."""
NEWEST = 5000


@dataclass(frozen=True, slots=True)
class Readings:
    gold: Counter[str] = field(default_factory=Counter)
    learned: Counter[str] = field(default_factory=Counter)
    """What the live model was trained on; with no model, everything that is not `recent`."""
    recent: list[tuple[str, str]] = field(default_factory=list)
    """The (source, target) of the latest decisions that it has not learned, oldest first."""


def readings(corpus: Corpus, person_id: int, keys: Collection[str]) -> dict[str, Readings]:
    """By `word_key`, from the units that this person may see."""
    counts = reading_counts(corpus, person_id, keys)
    found = {key: Readings() for key in keys}
    for key, tallies in counts.items():
        for target, tally in tallies.items():
            found[key].gold[target] = tally.gold
            found[key].learned[target] = tally.trained if corpus.live_model else tally.total
    for key, source, target, counted in _unlearned(corpus, _news(corpus, person_id, counts)):
        found[key].recent.append((source, target))
        found[key].learned[target] -= counted
    return {key: Readings(+r.gold, +r.learned, r.recent) for key, r in found.items()}


def _news(corpus: Corpus, person_id: int, counts: dict[str, dict[str, Tally]]) -> list[int]:
    """The ids of each spelling's latest units, as far as they can be new to the model."""
    rare, changed, frequent = set(), set(), set()
    for key, tallies in counts.items():
        total = sum(tally.total for tally in tallies.values())
        if is_frequent(tallies):
            frequent.add(key)
        elif total <= RARE and corpus.live_model:
            rare.add(key)
        elif total > sum(tally.trained for tally in tallies.values()):
            changed.add(key)
    visible = Unit.objects.seen_by(corpus, person_id)
    return [
        *_latest(visible.filter(source_key__in=rare)),
        *_latest(visible.filter(~trained_on(corpus), source_key__in=changed)),
        *_latest(_newest(corpus, person_id).filter(source_key__in=frequent)),
    ]


def _newest(corpus: Corpus, person_id: int) -> QuerySet:
    """Where a frequent spelling's last decision is found without reading all the others."""
    last = Unit.objects.aggregate(pk=Max("pk", default=0))["pk"]
    # Asked for the corpus plainly, SQLite takes its index instead of the range of ids.
    units = Unit.objects.alias(within=F("corpus") + 0).filter(
        within=corpus.pk, pk__gt=last - NEWEST
    )
    return units.filter(
        ~trained_on(corpus),
        Q(owner=None) | Q(owner=person_id),
        document__state=Document.State.READY,
    )


def _latest(units: QuerySet) -> list[int]:
    by_key = defaultdict(list)
    for pk, key in units.order_by("-pk").values_list("pk", "source_key"):
        by_key[key].append(pk)
    return [pk for pks in by_key.values() for pk in pks[:RECENT]]


def _unlearned(corpus: Corpus, pks: list[int]) -> Iterator[tuple[str, str, str, bool]]:
    units = Unit.objects.filter(pk__in=pks).order_by("revision", "start")
    model = corpus.live_model
    if model:
        trained = Q(revision__lte=model.last_revision, message__passage__split=Split.TRAIN)
        units = units.exclude(trained, gold=True)
    for key, target, gold, revision, start, end, text, spans in units.values_list(
        *("source_key", "target", "gold", "revision", "start", "end"),
        *("message__text", "message__spans"),
    ):
        source = " ".join(text[first:last] for first, last in spans[start:end])
        yield key, source, target, not model or (gold and revision <= model.last_revision)
