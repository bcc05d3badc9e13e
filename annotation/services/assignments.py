"""Hands out passages under leases, so that two people never get the same work by accident."""

import threading
from collections.abc import Collection
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from annotation.models import Assignment, Corpus, Document, Passage, Reservation
from annotation.selectors.open_work import candidates, rivals

LEASE = timedelta(hours=2)
RENEW_EVERY = timedelta(minutes=5)
# People who ask at once would all find the same passage, and all but one would search again.
_searching = threading.Lock()


def next_passage(corpus: Corpus, person: User, after: Passage | None = None) -> Passage | None:
    """Lease the person's next passage other than `after`. Asking again gives the same one."""
    passed = [after.pk] if after else []
    # The search locks nothing in the database, so that it never delays a save. `_lease` decides
    # the races that are left, such as those with another web server.
    with _searching:
        for group in candidates(corpus, person):
            while passage := group.exclude(pk__in=passed).first():
                if rivals(passage, person) == [] and _lease(passage, person):
                    return passage
                passed.append(passage.pk)
    return None


def renew(passage: Passage, person: User) -> None:
    """Keep the passage for someone who is saving in it, unless it is leased to others."""
    recent = timezone.now() + LEASE - RENEW_EVERY
    if not passage.assignments.filter(person=person, expires__gt=recent).exists():
        _lease(passage, person)


def _lease(passage: Passage, person: User) -> bool:
    with transaction.atomic(savepoint=False):
        locked = Passage.objects.select_for_update(no_key=True).filter(pk=passage.pk).first()
        withdrawn = passage.assignments.filter(person=person, state=Assignment.State.WITHDRAWN)
        if locked is None or rivals(locked, person) != [] or withdrawn.exists():
            return False
        _record(passage, person, Assignment.State.LEASED, LEASE)
    return True


def withdraw(passage: Passage, person: User) -> None:
    """The person will not annotate this passage, and so may read what its annotators ask."""
    _record(passage, person, Assignment.State.WITHDRAWN, timedelta())


def _record(passage: Passage, person: User, state: str, duration: timedelta) -> None:
    values = {"state": state, "expires": timezone.now() + duration}
    Assignment.objects.bulk_create(
        [Assignment(corpus_id=passage.corpus_id, passage=passage, person=person, **values)],
        update_conflicts=True,
        unique_fields=["passage", "person"],
        update_fields=list(values),
    )


def release(corpus: Corpus, person: User) -> None:
    """Give the person's unfinished passages back at once."""
    corpus.assignments.filter(person=person).update(expires=timezone.now())


@transaction.atomic
def reserve(document: Document, people: Collection[User]) -> None:
    """Keep the document for these people, or with none, open it to everybody."""
    document.reservations.all().delete()
    Reservation.objects.bulk_create(Reservation(document=document, person=p) for p in people)
