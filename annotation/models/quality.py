"""What the figures on the gold's quality rest on."""

from django.db import models

from annotation.models.fields import PlainJSON
from annotation.models.human import Revision
from annotation.models.machine import SuggestedUnits
from annotation.models.source import Corpus, Message


class Forecast(models.Model):
    """What the live model made of a message before it had seen any work on it. Never shown."""

    message = models.OneToOneField(
        Message, models.CASCADE, primary_key=True, related_name="forecast"
    )
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="forecasts")
    units = SuggestedUnits()


class Audit(models.Model):
    """A random sample of gold, which curators check once more."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="audits")
    population = models.IntegerField(help_text="The gold messages that it was drawn from")
    last_revision = models.BigIntegerField(help_text="Later decisions by curators are its checks")
    created = models.DateTimeField(auto_now_add=True)


class AuditItem(models.Model):
    audit = models.ForeignKey(Audit, models.CASCADE, related_name="items")
    message = models.ForeignKey(Message, models.CASCADE, related_name="+")
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+")


class QualityReport(models.Model):
    """The latest figures, which take too long to count for each page. They hold no text."""

    corpus = models.OneToOneField(Corpus, models.CASCADE, primary_key=True, related_name="+")
    fingerprint = models.CharField(max_length=200, help_text="Of the work that they describe")
    figures = PlainJSON()
    counted = models.DateTimeField(auto_now=True)
