"""What has been decided for some spellings, and how much of it the live model has learned."""

import json
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from django.db import connection
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.expressions import RawSQL

from annotation.models import Corpus, Message, Split, Unit
from annotation.models.fields import escape_nul
from annotation.selectors.reading_counts import Tally, is_frequent, reading_counts, trained_on
from engine.core.live_memory import RECENT

RARE = 20
"""Up to so many decisions, a spelling's dev and test gold can tell the model something."""
# Runs the query in the braces once for each `wanted.value` of a JSON list, and gives the ids.
_FOR_EACH = {
    "sqlite": "SELECT unit.id FROM json_each(%s) wanted, {table} unit WHERE unit.id IN ({})",
    "postgresql": "SELECT unit.* FROM json_array_elements_text(%s) wanted, LATERAL ({}) unit",
}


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
    for key, source, target, counted in _unlearned(corpus, person_id, counts):
        found[key].recent.append((source, target))
        found[key].learned[target] -= counted
    return {key: Readings(+r.gold, +r.learned, r.recent) for key, r in found.items()}


def _unlearned(
    corpus: Corpus, person_id: int, counts: dict[str, dict[str, Tally]]
) -> Iterator[tuple[str, str, str, bool]]:
    """Key, source and target, and whether the unit is among those counted as learned."""
    model = corpus.live_model
    rare, changed = [], []
    for key, tallies in counts.items():
        total = sum(tally.total for tally in tallies.values())
        if total <= RARE and model:
            rare.append(key)
        elif is_frequent(tallies) or total > sum(tally.trained for tally in tallies.values()):
            changed.append(key)
    split = Subquery(Message.objects.filter(pk=OuterRef("message")).values("passage__split"))
    units = _latest(Unit.objects.seen_by(corpus, person_id), rare + changed).alias(split=split)
    news = units.filter(~trained_on(corpus) | (Q(source_key__in=rare) & ~Q(split=Split.TRAIN)))
    for key, source, target, gold, revision in news.order_by("revision", "start").values_list(
        "source_key", "source", "target", "gold", "revision"
    ):
        yield key, source, target, not model or (gold and revision <= model.last_revision)


def _latest(units: QuerySet, keys: list[str]) -> QuerySet:
    """Each spelling's last few, without reading all its others as a window function would."""
    last = units.filter(source_key=RawSQL("wanted.value", ())).order_by("-pk").values("pk")
    each, params = last[:RECENT].query.sql_with_params()
    ids = _FOR_EACH[connection.vendor].format(each, table=Unit._meta.db_table)
    return Unit.objects.filter(pk__in=RawSQL(ids, (json.dumps([*map(escape_nul, keys)]), *params)))
