"""Gold that may be a slip, and gold that someone has checked and found right."""

from django.conf import settings
from django.db import models

from annotation.models.fields import ExactText
from annotation.models.source import Corpus, Message


class Finding(models.Model):
    """Holds only while the message's gold has a unit with this start, end and target."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+")
    message = models.ForeignKey(Message, models.CASCADE, related_name="+")
    start = models.IntegerField()
    end = models.IntegerField()
    target = ExactText()

    class Meta:
        abstract = True


class Slip(Finding):
    """A unit that a model contradicts, which was trained without its message."""

    model = models.ForeignKey("ModelVersion", models.CASCADE, related_name="+")
    proposed = ExactText()
    confidence = models.FloatField(help_text="The model's probability of `proposed`")
    score = models.FloatField(help_text="Higher for a likelier slip")


class Dismissal(Finding):
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    ruling = models.ForeignKey(
        "Ruling",
        models.CASCADE,
        null=True,
        related_name="exceptions",
        help_text="The ruling to which this unit is an exception, if that was the finding",
    )
    created = models.DateTimeField(auto_now_add=True)
