"""Gives and takes roles in a corpus. A person's work always stays."""

from django.contrib.auth.models import User
from django.db import transaction

from annotation.errors import Refusal
from annotation.models import Corpus, Role
from annotation.services.assignments import release


@transaction.atomic
def set_role(corpus: Corpus, person: User, role: int | None, by: User) -> None:
    """A role of None removes the person. Only an admin may leave a corpus to the admins."""
    managers = corpus.memberships.filter(role=Role.MANAGER).order_by("pk").select_for_update()
    is_last = [manager.person_id for manager in managers] == [person.pk]
    if is_last and role != Role.MANAGER and not by.is_superuser:
        raise Refusal("A corpus needs a manager. Make someone else a manager first.")
    if role is not None:
        corpus.memberships.update_or_create(person=person, defaults={"role": role})
        return
    corpus.memberships.filter(person=person).delete()
    person.reservations.filter(document__corpus=corpus).delete()
    release(corpus, person)
