"""Chooses which passages are blind and which are annotated twice."""

from django.db import transaction
from django.db.models import Case, Exists, F, OuterRef, QuerySet, When
from django.db.models.functions import Floor
from django.db.models.lookups import LessThan
from django.utils import timezone

from annotation.models import Assignment, Corpus, Passage, Version
from annotation.selectors.open_work import unsettled
from annotation.selectors.standings import standings
from annotation.services.current_state import store_current_state
from annotation.services.saving import lock_messages


@transaction.atomic
def set_shares(corpus: Corpus, *, double: float, blind: float) -> None:
    """Apply the shares to later imports, and to the passages that nobody has started."""
    started = Version.objects.filter(message__corpus=corpus).values("message__passage")
    leased = corpus.assignments.filter(expires__gt=timezone.now()).values("passage")
    untouched = corpus.passages.exclude(pk__in=started).exclude(pk__in=leased)
    if double != corpus.double_share:
        untouched.update(annotators=Case(When(_drawn(2**16, double), then=2), default=1))
    if blind != corpus.blind_share:
        untouched.update(blind=Case(When(_drawn(2**32, blind), then=True), default=False))
    Corpus.objects.filter(pk=corpus.pk).update(double_share=double, blind_share=blind)


def _drawn(shift: int, share: float) -> LessThan:
    """Later bits of a passage's draw are independent of the first, which order the passages."""
    shifted = F("draw") * float(shift)
    return LessThan(shifted - Floor(shifted), share)


def lacking_a_second(corpus: Corpus) -> QuerySet[Passage]:
    """Double passages in which one person has worked, and which nobody else has in hand."""
    here = Version.objects.filter(message__passage=OuterRef("pk"))
    double = unsettled(corpus).filter(annotators=2)
    double = double.annotate(worker=here.order_by("pk").values("author")[:1])
    leases = Assignment.objects.filter(passage=OuterRef("pk"), expires__gt=timezone.now())
    return double.filter(
        ~Exists(here.exclude(author=OuterRef("worker"))),
        ~Exists(leases.exclude(person=OuterRef("worker"))),
        worker__isnull=False,
    )


def accept_single(corpus: Corpus) -> int:
    """Let the one annotation count wherever a second is lacking; returns how many passages."""
    changed = 0
    for passage in list(lacking_a_second(corpus)):
        with transaction.atomic():
            messages = lock_messages(corpus, list(passage.messages.values_list("pk", flat=True)))
            if not lacking_a_second(corpus).filter(pk=passage.pk).exists():
                continue
            changed += Passage.objects.filter(pk=passage.pk).update(annotators=1)
            for message in messages.values():
                message.passage.annotators = 1
            found = standings(messages.values())
            store_current_state({message: found[pk] for pk, message in messages.items()})
    return changed
