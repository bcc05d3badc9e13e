"""People's work: append-only changesets and revisions, and the current state derived from them."""

import uuid

from django.conf import settings
from django.db import models

from annotation.models.fields import ExactText
from annotation.models.source import Corpus, Document, InDocument, Message, Passage
from annotation.models.stored_units import Provenance, StoredUnits


class State(models.TextChoices):
    DRAFT = "draft"
    FINISHED = "finished"
    EXCLUDED = "excluded"


class Capacity(models.TextChoices):
    """In which capacity a version was made; one person may annotate and curate a message."""

    ANNOTATOR = "annotator"
    CURATOR = "curator"
    IMPORT = "import"


class Changeset(models.Model):
    class Kind(models.TextChoices):
        EDIT = "edit"
        BULK = "bulk"
        IMPORT = "import"
        CURATION = "curation"
        UNDO = "undo"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="changesets")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="changesets"
    )
    kind = models.CharField(max_length=10, choices=Kind)
    request_id = models.UUIDField(unique=True, default=uuid.uuid4)
    description = ExactText(blank=True)
    undoes = models.ForeignKey("self", models.SET_NULL, null=True, related_name="undone_by")
    created = models.DateTimeField(auto_now_add=True)


class Revision(models.Model):
    """A saved state of the version (message, author, capacity). Later ones have higher ids."""

    changeset = models.ForeignKey(Changeset, models.CASCADE, related_name="revisions")
    message = models.ForeignKey(Message, models.CASCADE, related_name="revisions")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="revisions"
    )
    capacity = models.CharField(max_length=10, choices=Capacity)
    base = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=State)
    language = models.CharField(max_length=35, blank=True)
    units = StoredUnits()
    active_ms = models.IntegerField(default=0, help_text="Active time since the base revision")


class Version(models.Model):
    """Points at the latest revision of one person's units for one message."""

    message = models.ForeignKey(Message, models.CASCADE, related_name="versions")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="versions"
    )
    capacity = models.CharField(max_length=10, choices=Capacity)
    revision = models.OneToOneField(Revision, models.CASCADE, related_name="version")
    state = models.CharField(max_length=10, choices=State)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["message", "author", "capacity"], name="one_version")
        ]


class GoldRows(InDocument):
    def usable(self, corpus: Corpus) -> InDocument:
        """The gold to train on, score against and export: excluded messages are left out."""
        return self.of(corpus).filter(state=State.FINISHED)


class Gold(models.Model):
    """The revision that settles a message, as finished or as excluded."""

    class Basis(models.TextChoices):
        IMPORTED = "imported"
        SINGLE = "single"
        AGREED = "agreed"
        CURATED = "curated"

    message = models.OneToOneField(Message, models.CASCADE, primary_key=True, related_name="gold")
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+")
    document = models.ForeignKey(Document, models.CASCADE, related_name="gold")
    passage = models.ForeignKey(Passage, models.CASCADE, related_name="gold")
    revision = models.OneToOneField(Revision, models.CASCADE, related_name="gold")
    state = models.CharField(max_length=10, choices=State)
    basis = models.CharField(max_length=10, choices=Basis)
    token_count = models.IntegerField()

    objects = GoldRows.as_manager()


class UnitRows(InDocument):
    def seen_by(self, corpus: Corpus, person_id: int) -> InDocument:
        return self.of(corpus).filter(models.Q(owner=None) | models.Q(owner=person_id))


class Unit(models.Model):
    """A decided unit of a message's gold, or of the work in progress on it; an index for search."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, db_index=False, related_name="+")
    document = models.ForeignKey(
        Document, models.DO_NOTHING, db_index=False, db_constraint=False, related_name="+"
    )
    message = models.ForeignKey(Message, models.CASCADE, db_index=False, related_name="units")
    revision = models.ForeignKey(
        Revision, models.DO_NOTHING, db_index=False, db_constraint=False, related_name="+"
    )
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        db_index=False,
        related_name="+",
        help_text="In double annotation, the only person who may see it",
    )
    gold = models.BooleanField()
    start = models.IntegerField()
    end = models.IntegerField()
    source = ExactText()
    source_key = ExactText()
    target = ExactText()
    target_key = ExactText()
    provenance = models.CharField(max_length=10, choices=Provenance)

    objects = UnitRows.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["message", "start"], name="unit_at_a_token"),
            models.Index(fields=["corpus", "source_key", "id"], name="latest_of_a_spelling"),
            # The later columns let counts over a whole corpus read the index alone.
            models.Index(
                fields=["corpus", "source_key", "target_key", "gold", "owner", "document"],
                name="readings_of_a_spelling",
            ),
            models.Index(
                fields=[
                    *("corpus", "target_key", "source_key", "gold", "owner", "document"),
                    *("message", "start"),
                ],
                name="spellings_of_a_reading",
            ),
        ]
