"""Invitation and password-reset links, which need no mail server."""

import secrets
from datetime import timedelta
from typing import Any

from axes.utils import reset as forget_failed_sign_ins
from django.contrib.auth.models import User
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from annotation.errors import Refusal
from annotation.models import Corpus, Link
from annotation.models.people import digest_of
from annotation.policies import may_invite, may_reset_password

INVITATION_LIFE = timedelta(days=7)
RESET_LIFE = timedelta(days=1)


def invite(issuer: User, corpus: Corpus | None, role: int | None = None, note: str = "") -> str:
    """The path of a link that makes an account if need be, and with a corpus, a membership."""
    return _issue("invitation", INVITATION_LIFE, issuer=issuer, corpus=corpus, role=role, note=note)


@transaction.atomic
def offer_reset(issuer: User, person: User) -> str:
    if not may_reset_password(issuer, person):
        raise Refusal(
            f"Only a site admin can reset the password of {person.username}, "
            "who is a manager or works in a corpus that you do not manage."
        )
    person.reset_links.all().delete()
    return _issue("reset-password", RESET_LIFE, issuer=issuer, resets=person)


def _issue(route: str, life: timedelta, **fields: Any) -> str:
    secret = secrets.token_urlsafe(24)
    Link.objects.filter(expires__lt=timezone.now()).delete()
    Link.objects.create(digest=digest_of(secret), expires=timezone.now() + life, **fields)
    return reverse(route, args=[secret])


def valid_link(secret: str) -> Link | None:
    """Rights are checked again on use: they may have changed since the link was made."""
    link = Link.objects.filter(digest=digest_of(secret), expires__gt=timezone.now()).first()
    if link is None:
        return None
    if link.resets:
        return link if may_reset_password(link.issuer, link.resets) else None
    return link if may_invite(link.issuer, link.corpus) else None


def _use_up(link: Link) -> None:
    if not Link.objects.filter(pk=link.pk).delete()[0]:
        raise Refusal("This link has just been used.")


@transaction.atomic
def accept_invitation(link: Link, person: User) -> None:
    """Save the account if it is new. An invitation never lowers a role."""
    _use_up(link)
    if person.pk is None:
        person.save()
    if link.corpus and link.role:
        members = link.corpus.memberships
        members.get_or_create(person=person, defaults={"role": link.role})
        members.filter(person=person, role__lt=link.role).update(role=link.role)


@transaction.atomic
def reset_password(link: Link, person: User, password: str) -> None:
    """Whoever had the account before loses it: their sessions and API tokens end."""
    _use_up(link)
    person.set_password(password)
    person.save(update_fields=["password"])
    person.api_tokens.all().delete()
    forget_failed_sign_ins(username=person.username)
