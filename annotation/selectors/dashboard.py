"""How the work on a corpus is going. Nothing here compares people's speed."""

from dataclasses import dataclass
from datetime import date, timedelta
from math import ceil

from django.contrib.auth.models import User
from django.db.models import Count, Exists, OuterRef, Q, Sum
from django.utils import timezone

from annotation.models import (
    Capacity,
    Changeset,
    Corpus,
    Gold,
    Membership,
    Revision,
    Role,
    State,
    Version,
)

WINDOW_DAYS = 14
CENTURY_DAYS = 36_500


@dataclass(frozen=True, slots=True)
class Contribution:
    name: str
    role: str
    annotated: int
    curated: int


@dataclass(frozen=True, slots=True)
class Pace:
    tokens_a_day: int
    days: int
    finish: date | None


def contributions(corpus: Corpus) -> list[Contribution]:
    """By name, with those who have left."""
    members = Membership.objects.filter(corpus=corpus)
    roles = {
        name: Role(role).label for name, role in members.values_list("person__username", "role")
    }
    versions = Version.objects.filter(revision__changeset__corpus=corpus, author__isnull=False)
    finished = versions.exclude(state=State.DRAFT).values_list("author__username", "capacity")
    done = {(name, capacity): count for name, capacity, count in finished.annotate(Count("pk"))}
    admins = User.objects.filter(is_superuser=True).values_list("username", flat=True)
    labels = roles | dict.fromkeys(admins, "Site admin")
    return [
        Contribution(
            name,
            str(labels.get(name, "")),
            done.get((name, Capacity.ANNOTATOR), 0),
            done.get((name, Capacity.CURATOR), 0),
        )
        for name in sorted({*roles, *(name for name, _ in done)}, key=str.lower)
    ]


def pace(corpus: Corpus, tokens_left: int) -> Pace | None:
    """From the gold first finished lately: auditing or correcting old gold is no progress."""
    now = timezone.now()
    since = now - timedelta(days=WINDOW_DAYS)
    work = corpus.changesets.exclude(kind=Changeset.Kind.IMPORT)
    if (first := work.order_by("pk").first()) is None:
        return None
    recent = Gold.objects.filter(corpus=corpus).exclude(basis=Gold.Basis.IMPORTED)
    old = Revision.objects.filter(message=OuterRef("pk"), state=State.FINISHED).filter(
        Q(capacity=Capacity.IMPORT) | Q(changeset__created__lt=since)
    )
    tokens = recent.filter(~Exists(old)).aggregate(n=Sum("token_count", default=0))["n"]
    if not tokens:
        return None
    days = min(WINDOW_DAYS, (now - first.created).days + 1)
    needed = ceil(tokens_left * days / tokens)
    finish = timezone.localdate() + timedelta(days=needed) if needed < CENTURY_DAYS else None
    return Pace(round(tokens / days), days, finish)
