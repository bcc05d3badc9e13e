"""Who belongs to which corpus, and the secrets that let people in."""

import hashlib

from django.conf import settings
from django.db import models

from annotation.models.source import Corpus


def digest_of(secret: str) -> str:
    """What is stored of a secret. It is random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


class Role(models.IntegerChoices):
    """Each role may do all that the lower ones may."""

    ANNOTATOR = 1
    CURATOR = 2
    MANAGER = 3


class Membership(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, db_index=False, related_name="memberships")
    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.SmallIntegerField(choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "person"], name="one_membership")]


class ApiToken(models.Model):
    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True, help_text="SHA-256 of the token")
    created = models.DateTimeField(auto_now_add=True)


class Link(models.Model):
    """A single-use link that is passed on by hand: an invitation, or a password reset."""

    digest = models.CharField(max_length=64, unique=True, help_text="SHA-256 of its secret")
    issuer = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    resets = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="reset_links"
    )
    corpus = models.ForeignKey(Corpus, models.CASCADE, null=True, related_name="invitations")
    role = models.SmallIntegerField(choices=Role, null=True)
    note = models.CharField(max_length=100, blank=True, help_text="Whom it is meant for")
    expires = models.DateTimeField()
