"""Who works on what: leases on passages, and documents that a manager has given to someone."""

from django.conf import settings
from django.db import models

from annotation.models.source import Corpus, Document, Passage


class Assignment(models.Model):
    """A passage was handed to a person. Whether they have finished follows from their versions."""

    class State(models.TextChoices):
        LEASED = "leased"
        # A curator who has read an annotator's question can no longer annotate independently.
        WITHDRAWN = "withdrawn"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="assignments")
    passage = models.ForeignKey(Passage, models.CASCADE, db_index=False, related_name="assignments")
    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="assignments")
    state = models.CharField(max_length=10, choices=State, default=State.LEASED)
    expires = models.DateTimeField(help_text="From then on, someone else may be given the work")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["passage", "person"], name="one_assignment")]


class Reservation(models.Model):
    """A document that is kept for a person."""

    document = models.ForeignKey(
        Document, models.CASCADE, db_index=False, related_name="reservations"
    )
    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="reservations"
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["document", "person"], name="one_reservation")
        ]
