"""A corpus's quality figures, counted in one pass over people's first answers."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db.models import Count, Max, Sum
from django.utils import timezone

from annotation.models import (
    Capacity,
    Corpus,
    Gold,
    Provenance,
    QualityReport,
    Revision,
    Unit,
    Version,
)
from annotation.models.stored_units import plain
from annotation.selectors.agreement import Agreement, Tally
from annotation.selectors.anchoring import Anchoring, anchoring
from annotation.selectors.audits import finished_audit, residual_error
from annotation.selectors.first_answers import Answered, first_answers
from annotation.selectors.statement import Figures, Place, statement
from engine.core import units as core
from engine.core.segmentation import regions
from engine.core.tokenizer import is_protected

DISAGREEMENTS = 20


def fingerprint(corpus: Corpus) -> str:
    """Changes whenever the figures may have."""
    gold = Gold.objects.filter(corpus=corpus).aggregate(Count("pk"), Max("revision"))
    audit = finished_audit(corpus)
    parts = (
        *gold.values(),
        corpus.changesets.aggregate(last=Max("pk"))["last"],
        corpus.documents.ready().aggregate(tokens=Sum("token_count"))["tokens"],
        corpus.forecasts.count(),
        audit and audit.pk,
    )
    return " ".join(map(str, parts))


class _Pass:
    def __init__(self, corpus: Corpus) -> None:
        self.blind = set(corpus.passages.filter(blind=True).values_list("pk", flat=True))
        self.gold = set(Gold.objects.usable(corpus).values_list("pk", flat=True))
        self.settled = set(Gold.objects.filter(corpus=corpus).values_list("pk", flat=True))
        self.uncurated = 0
        self.forecasts = {
            pk: [suggestion.unit for suggestion in units]
            for pk, units in corpus.forecasts.values_list("pk", "units").iterator()
        }
        self.double_tokens = 0
        self.tallies: dict[tuple[bool, frozenset[int | None]], Tally] = defaultdict(Tally)
        self.disagreements: dict[object, list[Place]] = defaultdict(list)
        self.with_model: dict[int, list[int]] = defaultdict(lambda: [0, 0])
        self.by_day: dict[str, list[int]] = defaultdict(lambda: [0, 0])
        for answered in first_answers(corpus):
            if answered.excluded:
                continue
            if len(answered.answers) == 2:
                self._compare(answered, *answered.answers)
            for answer in answered.answers:
                self._compare_with_model(answered, answer)

    def _compare(self, answered: Answered, left: Revision, right: Revision) -> None:
        message, tokens = answered.message, answered.tokens
        self.double_tokens += len(tokens) * (message.pk in self.gold)
        self.uncurated += message.pk not in self.settled
        people = frozenset((left.author_id, right.author_id))
        sides = plain(left.units), plain(right.units)
        self.tallies[message.passage_id in self.blind, people].add(tokens, *sides)
        for region in regions(*sides):
            if not region.agrees:
                source = core.lookup_key(" ".join(tokens[region.start : region.end]))
                readings = frozenset(map(_reading, (region.left, region.right)))
                self.disagreements[source, readings].append((left.pk, right.pk, region.start))

    def _compare_with_model(self, answered: Answered, answer: Revision) -> None:
        if forecast := self.forecasts.get(answered.message.pk):
            counts = self.with_model[answered.message.passage_id]
            counts[0] += sum(r.size for r in regions(forecast, plain(answer.units)) if r.same_text)
            counts[1] += len(answered.tokens)
        day = timezone.localdate(answered.when).isoformat()
        for unit in answer.units:
            if unit.suggested is not None and not is_protected(answered.tokens[unit.start]):
                self.by_day[day][0] += unit.suggested == unit.target
                self.by_day[day][1] += 1

    def agreement(self) -> dict[str, Agreement]:
        kinds: dict[str, Tally] = defaultdict(Tally)
        for (blind, _), tally in self.tallies.items():
            kinds["all"] += tally
            kinds["blind" if blind else "assisted"] += tally
        return {kind: tally.agreement() for kind, tally in kinds.items()}

    def pairs(self) -> list[tuple[str, Agreement]]:
        names = dict(User.objects.values_list("pk", "username"))
        pairs: dict[str, Tally] = defaultdict(Tally)
        for (_, people), tally in self.tallies.items():
            pairs[" and ".join(sorted(names[pk] for pk in people if pk))] += tally
        return [(pair, pairs[pair].agreement()) for pair in sorted(pairs)]

    def anchoring(self) -> Anchoring | None:
        return anchoring(
            assisted=[counts for pk, counts in self.with_model.items() if pk not in self.blind],
            blind=[counts for pk, counts in self.with_model.items() if pk in self.blind],
        )


def _reading(units: Sequence[core.Unit]) -> tuple[tuple[int, str], ...]:
    return tuple((unit.end - unit.start, unit.target) for unit in units)


def count_figures(corpus: Corpus) -> Figures:
    found = _Pass(corpus)
    gold = Gold.objects.usable(corpus)
    basis = Counter(dict(gold.values_list("basis").annotate(Sum("token_count"))))
    units = Unit.objects.of(corpus).filter(gold=True)
    provenance = Counter(dict(units.values_list("provenance").annotate(Count("pk"))))
    versions = Version.objects.filter(message__gold__in=gold, capacity=Capacity.ANNOTATOR)
    frequent = sorted(found.disagreements.values(), key=len, reverse=True)[:DISAGREEMENTS]
    return {
        "messages": len(found.gold),
        "tokens": basis.total(),
        "units": provenance.total(),
        "annotators": versions.values("author").distinct().count(),
        "basis": {name: tokens / basis.total() for name, tokens in basis.items()},
        "provenance": [
            (str(Provenance(name).label), count / provenance.total())
            for name, count in provenance.most_common()
        ],
        "double": found.double_tokens / (basis.total() or 1),
        "uncurated": found.uncurated,
        "agreement": found.agreement(),
        "pairs": found.pairs(),
        "disagreements": [(len(places), places[0]) for places in frequent],
        "anchoring": found.anchoring(),
        "residual": residual_error(corpus),
        "acceptance": [(day, same, shown) for day, (same, shown) in sorted(found.by_day.items())],
    }


def quality_statement(corpus: Corpus) -> str:
    """A paragraph for a paper on the whole corpus's gold as it is now."""
    stored = QualityReport.objects.filter(corpus=corpus, fingerprint=fingerprint(corpus)).first()
    return statement(stored.figures if stored else count_figures(corpus))
