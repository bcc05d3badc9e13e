"""What has been decided for some spellings, and how much of it the live model has learned."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from django.db.models import Count, Q, QuerySet

from annotation.models import Corpus, Provenance, Split, Unit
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
    visible = Unit.objects.seen_by(corpus, person_id)
    model = corpus.live_model
    old = (
        Q(gold=True, revision__lte=model.last_revision)
        if model
        else Q(provenance=Provenance.IMPORTED)
    )
    found = {key: Readings() for key in keys}
    decided: Counter[str] = Counter()
    unlearned = set()
    counted = visible.filter(source_key__in=found).values_list("source_key", "target")
    for key, target, total, gold, learned in counted.annotate(
        Count("pk"), golden=Count("pk", filter=Q(gold=True)), learned=Count("pk", filter=old)
    ):
        decided[key] += total
        found[key].gold.update({target: gold} if gold else {})
        found[key].learned[target] = learned if model else total
        if learned < total:
            unlearned.add(key)

    rare = {key for key, count in decided.items() if count <= RARE} if model else set()
    latest = _latest(visible.filter(source_key__in=rare))
    latest += _latest(visible.filter(~old, source_key__in=unlearned - rare))
    for key, source, target, counted_as_learned in _unlearned(corpus, latest):
        found[key].recent.append((source, target))
        found[key].learned[target] -= counted_as_learned
    return {key: Readings(r.gold, +r.learned, r.recent) for key, r in found.items()}


def _latest(units: QuerySet) -> list[int]:
    by_key = defaultdict(list)
    for pk, key in units.order_by("-pk").values_list("pk", "source_key")[:NEWEST]:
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
