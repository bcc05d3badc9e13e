"""Who may do what. Fetching and authorizing are one call, so an outsider only ever gets 404."""

from typing import Any

from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from annotation.models import Corpus, Membership, Role

Visitor = User | AnonymousUser


def visible_corpora(person: Visitor) -> QuerySet[Corpus]:
    if person.is_superuser:
        return Corpus.objects.all()
    return Corpus.objects.filter(memberships__person=person.pk)


def role_in(person: Visitor, corpus: Corpus) -> Role | None:
    if person.is_superuser:
        return Role.MANAGER
    # A request asks several times, and its user object lives no longer than it does.
    known: dict[int, Any] = vars(person).setdefault("_roles", {})
    if corpus.pk not in known:
        roles = Membership.objects.filter(corpus=corpus, person=person.pk)
        known[corpus.pk] = roles.values_list("role", flat=True).first()
    return known[corpus.pk] and Role(known[corpus.pk])


def corpus_for(person: Visitor, slug: str, role: Role = Role.ANNOTATOR) -> Corpus:
    """The corpus, if the person has at least this role in it."""
    corpus = get_object_or_404(Corpus.objects.select_related("live_model"), slug=slug)
    held = role_in(person, corpus)
    if held is None:
        raise Http404("No Corpus matches the given query.")
    if held < role:
        raise PermissionDenied(f"This needs the role of {role.label.lower()} in this corpus.")
    return corpus


def require_admin(person: Visitor) -> None:
    if not person.is_superuser:
        raise PermissionDenied("This needs a site admin.")


def may_reset_password(issuer: User, person: User) -> bool:
    """A reset link hands over the account, so the issuer must outrank it in every corpus."""
    if not (issuer.is_active and person.is_active):
        return False
    if issuer.is_superuser or person.is_superuser:
        return issuer.is_superuser
    managed = issuer.memberships.filter(role=Role.MANAGER).values("corpus")
    held = person.memberships.all()
    return held.exists() and not held.exclude(corpus__in=managed, role__lt=Role.MANAGER).exists()


def may_invite(issuer: User, corpus: Corpus | None) -> bool:
    manages = role_in(issuer, corpus) == Role.MANAGER if corpus else issuer.is_superuser
    return issuer.is_active and manages
