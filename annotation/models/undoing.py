"""How far an undo has come, and what it had to leave alone."""

from django.db import models

from annotation.models.human import Changeset
from annotation.models.jobs import Job


class Undo(models.Model):
    changeset = models.OneToOneField(
        Changeset, models.CASCADE, primary_key=True, related_name="undo"
    )
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    reached = models.BigIntegerField(default=0, help_text="The last revision dealt with")
    complete = models.BooleanField(default=False)
    restored = models.IntegerField(default=0, help_text="Units")
    edited_since = models.IntegerField(default=0, help_text="Units left alone")
    curated = models.IntegerField(default=0, help_text="Messages left alone as a curator's gold")
    reopened = models.IntegerField(default=0, help_text="Messages that are no longer done")
