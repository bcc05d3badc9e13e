"""Gold worth a second look: what the model contradicts, and rare deviations from the usual."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db import models
from django.db.models import Count, Exists, Max, Min, OuterRef, Q, QuerySet

from annotation.models import Corpus, Dismissal, Slip, Split, Unit
from annotation.selectors.lines import Line, Place, lines

RARE = 2
"""A deviation occurs at most so often; the least and the greatest id then name all its units."""
USUAL = 10
"""The usual reading is at least so many times as frequent."""
DEVIATIONS = 1000
# Log odds on the scale of `Slip.score`, which rise with the usual reading's lead.
UNCHECKED_DEVIATION = -7.5
DEVIATION_THE_MODEL_LET_PASS = -13.0


class Reason(models.TextChoices):
    MODEL = "model", "The model disagrees"
    DEVIATION = "deviation", "Rare for this spelling"


@dataclass(frozen=True, slots=True)
class Usual:
    """The spelling's most frequent reading, its count, and the count of the deviation."""

    target_key: str
    count: int
    deviating: int


@dataclass(slots=True)
class Finding:
    place: Place
    target: str
    score: float = 0
    proposed: str | None = None
    confidence: float | None = None
    usual: Usual | None = None


def gold_units(corpus: Corpus) -> QuerySet[Unit]:
    """Quicker over a whole corpus than `Unit.objects.of`, which looks up each unit's document."""
    hidden = corpus.documents.hidden().values_list("pk", flat=True)
    return Unit.objects.filter(corpus=corpus, gold=True).exclude(document__in=list(hidden))


def same_unit(rows: QuerySet) -> Exists:
    """Whether one of the rows has the message, extent and normalization of the outer one."""
    return Exists(rows.filter(**{f: OuterRef(f) for f in ("message", "start", "end", "target")}))


def findings(corpus: Corpus, reason: str = "") -> list[Finding]:
    """Likeliest slip first. Nothing is said about a blind passage: it would be a suggestion."""
    found = {finding.place: finding for finding in _contradicted(corpus)}
    for deviation in _deviations(corpus):
        found.setdefault(deviation.place, deviation).usual = deviation.usual
    wanted = (
        finding
        for finding in found.values()
        if not reason or (finding.usual if reason == Reason.DEVIATION else finding.confidence)
    )
    return sorted(wanted, key=lambda finding: (-finding.score, finding.place))


def dismissals(corpus: Corpus) -> QuerySet[Dismissal]:
    """Newest first, of units that are still gold."""
    current = Dismissal.objects.filter(same_unit(Unit.objects.filter(gold=True)), corpus=corpus)
    return current.select_related("author", "ruling").order_by("-pk")


def in_context(units: Sequence[Unit | Dismissal], person_id: int) -> list[Line]:
    return lines([Place(unit.message_id, unit.start, unit.end) for unit in units], person_id)


def _open(rows: QuerySet) -> QuerySet:
    dismissed = same_unit(Dismissal.objects.filter(ruling=None))
    return rows.filter(~dismissed, message__passage__blind=False)


def _contradicted(corpus: Corpus) -> Iterator[Finding]:
    slips = Slip.objects.filter(same_unit(Unit.objects.filter(gold=True)), corpus=corpus)
    for message, start, end, *rest in _open(slips).values_list(
        "message", "start", "end", "target", "score", "proposed", "confidence"
    ):
        yield Finding(Place(message, start, end), *rest)


def _deviations(corpus: Corpus) -> Iterator[Finding]:
    usual_of = dict(_deviating_units(corpus))
    ids = sorted(usual_of, key=lambda pk: -usual_of[pk].count / usual_of[pk].deviating)
    slips = Slip.objects.filter(corpus=corpus)
    learned = slips.aggregate(last=Max("model__last_revision", default=0))["last"]
    checked = Q(revision__lte=learned, message__passage__split=Split.TRAIN)
    given = 0
    for at in range(0, len(ids), DEVIATIONS):
        units = _open(Unit.objects.filter(pk__in=ids[at : at + DEVIATIONS]))
        for pk, message, start, end, target, passed in units.annotate(passed=checked).values_list(
            "pk", "message", "start", "end", "target", "passed"
        ):
            usual = usual_of[pk]
            prior = DEVIATION_THE_MODEL_LET_PASS if passed else UNCHECKED_DEVIATION
            score = prior + math.log(usual.count / usual.deviating)
            yield Finding(Place(message, start, end), target, score, usual=usual)
            given += 1
        if given >= DEVIATIONS:
            return


def _deviating_units(corpus: Corpus) -> Iterator[tuple[int, Usual]]:
    units = gold_units(corpus)
    frequent = units.values("source_key").annotate(n=Count("pk")).filter(n__gt=USUAL)
    pairs = units.filter(source_key__in=frequent.values("source_key"))
    readings = defaultdict(list)
    for source, *reading in pairs.values_list("source_key", "target_key").annotate(
        Count("pk"), Min("pk"), Max("pk")
    ):
        readings[source].append(reading)
    for found in readings.values():
        target, most, _, _ = max(found, key=lambda reading: reading[1])
        for _, count, first, last in found:
            if count <= RARE and most >= USUAL * count:
                yield from ((pk, Usual(target, most, count)) for pk in {first, last})
