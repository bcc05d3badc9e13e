"""The residual error of the gold: how much of a random sample a curator had to correct."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist
from typing import TypedDict

from django.db.models import Exists, OuterRef, QuerySet

from annotation.models import Audit, AuditItem, Capacity, Corpus, Revision, State
from annotation.models.stored_units import plain
from engine.core.segmentation import regions

Z = NormalDist().inv_cdf(0.975)


class Residual(TypedDict):
    drawn: str
    population: int
    messages: int
    tokens: int
    wrong: int
    share: float
    low: float
    high: float
    self_checked: int
    """Messages that were checked by someone who had worked on them."""


def _checks() -> QuerySet[Revision]:
    decisions = Revision.objects.filter(capacity=Capacity.CURATOR).exclude(state=State.DRAFT)
    return decisions.filter(message=OuterRef("message"), pk__gt=OuterRef("audit__last_revision"))


def unchecked(corpus: Corpus) -> QuerySet[AuditItem]:
    return AuditItem.objects.filter(~Exists(_checks()), audit__corpus=corpus)


def finished_audit(corpus: Corpus) -> Audit | None:
    """The latest. A part of a sample says nothing, because it is not checked in random order."""
    finished = corpus.audits.exclude(pk__in=unchecked(corpus).values("audit")).exclude(items=None)
    return finished.order_by("pk").last()


def residual_error(corpus: Corpus) -> Residual | None:
    if (audit := finished_audit(corpus)) is None:
        return None
    latest_check = _checks().order_by("-pk").values("pk")[:1]
    items = list(audit.items.select_related("revision").annotate(verdict=latest_check))
    checks = Revision.objects.in_bulk([item.verdict for item in items])
    earlier = Revision.objects.filter(
        message__in=audit.items.values("message"), pk__lte=audit.last_revision
    )
    worked_on = set(earlier.values_list("message", "author"))
    counts = [(_wrong(i.revision, checks[i.verdict]), i.revision.units[-1].end) for i in items]
    wrong, tokens = map(sum, zip(*counts, strict=True))
    low, high = interval(counts)
    return {
        "drawn": audit.created.date().isoformat(),
        "population": audit.population,
        "messages": len(items),
        "tokens": tokens,
        "wrong": wrong,
        "share": wrong / tokens,
        "low": low,
        "high": high,
        "self_checked": sum((c.message_id, c.author_id) in worked_on for c in checks.values()),
    }


def _wrong(gold: Revision, check: Revision) -> int:
    if check.state == State.EXCLUDED:
        return gold.units[-1].end
    compared = regions(plain(gold.units), plain(check.units))
    return sum(region.size for region in compared if not region.agrees)


def interval(counts: Sequence[tuple[int, int]]) -> tuple[float, float]:
    """Wilson's 95 % interval for the share of wrong tokens, from (wrong, all) per message.

    Errors cluster in messages, so the tokens count only as much as the design effect allows.
    """
    wrong, tokens = map(sum, zip(*counts, strict=True))
    share, size = wrong / tokens, float(tokens)
    if 0 < share < 1 and len(counts) > 1:
        spread = sum((w - share * n) ** 2 for w, n in counts) * len(counts) / (len(counts) - 1)
        size /= max(1, spread / (tokens * share * (1 - share)))
    centre = share + Z**2 / (2 * size)
    margin = Z * sqrt(share * (1 - share) / size + Z**2 / (4 * size**2))
    scale = 1 + Z**2 / size
    return max(0, (centre - margin) / scale), min(1, (centre + margin) / scale)
