"""Accounts on the site: admins, closing an account, and personal API tokens."""

import secrets

from django.contrib.auth.models import User
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import salted_hmac

from annotation.errors import Refusal
from annotation.models import Corpus
from annotation.models.people import digest_of
from annotation.services.members import set_role


def first_admin_token() -> str | None:
    """The secret of a link that stands in for a default password until an admin exists."""
    if User.objects.filter(is_superuser=True, is_active=True).exists():
        return None
    return salted_hmac("first admin", str(User.objects.count()), algorithm="sha256").hexdigest()[
        :32
    ]


def first_admin_path() -> str | None:
    token = first_admin_token()
    return token and reverse("first-admin", args=[token])


@transaction.atomic
def set_admin(person: User, admin: bool) -> None:
    admins = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    if not admin and list(admins.select_for_update()) == [person]:
        raise Refusal("The site needs an admin. Make someone else an admin first.")
    User.objects.filter(pk=person.pk).update(is_superuser=admin)


@transaction.atomic
def close_account(person: User, by: User) -> None:
    """End every right and every way in. The name stays, because the work is credited to it."""
    set_admin(person, False)
    for corpus in Corpus.objects.all():
        set_role(corpus, person, None, by)
    person.api_tokens.all().delete()
    person.reset_links.all().delete()
    User.objects.filter(pk=person.pk).update(is_active=False)


def reopen_account(person: User) -> None:
    User.objects.filter(pk=person.pk).update(is_active=True)


def create_api_token(person: User, name: str) -> str:
    """The token itself, which is not stored."""
    secret = secrets.token_urlsafe(32)
    person.api_tokens.create(name=name, digest=digest_of(secret))
    return secret
