"""Who belongs to which corpus, and their API tokens."""

from django.conf import settings
from django.db import models

from annotation.models.source import Corpus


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
