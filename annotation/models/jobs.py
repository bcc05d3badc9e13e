"""Durable jobs. The row is the truth; Celery only tells a worker to look at it."""

from django.conf import settings
from django.db import models

from annotation.models.fields import ExactText, PlainJSON
from annotation.models.source import Corpus


class Queue(models.TextChoices):
    """One worker each, so that no kind of work waits for a slower kind."""

    SUGGESTIONS = "suggestions"
    FILES = "files"
    TRAINING = "training"


class Job(models.Model):
    class Kind(models.TextChoices):
        """Each value names its handler module in annotation.jobs."""

        SUGGEST = "suggest", "Suggest"
        ASK = "ask", "Normalize a text"
        IMPORT = "import_files", "Import"
        EXPORT = "export", "Export"
        UNDO = "undo", "Undo"
        TIDY = "tidy", "Tidy up"
        REDACT = "redact", "Redact"
        FORECAST = "forecast", "Record the model's forecast"
        QUALITY = "quality", "Count the quality figures"
        TRAIN = "train", "Train"
        ADOPT = "adopt_model", "Check an uploaded model"
        COMPARE = "compare", "Compare systems"
        NORMALIZE = "normalize", "Normalize everything"
        NORMALIZE_CHUNK = "normalize_chunk", "Normalize a part"

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    ACTIVE = (State.QUEUED, State.RUNNING)
    # Nobody asks for these by name, and they come by the hundred.
    ROUTINE = (Kind.SUGGEST, Kind.ASK, Kind.TIDY, Kind.FORECAST, Kind.QUALITY)

    corpus = models.ForeignKey(Corpus, models.CASCADE, null=True, related_name="jobs")
    kind = models.CharField(max_length=20, choices=Kind)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    key = models.CharField(
        max_length=100, blank=True, help_text="Only one active job has a given key"
    )
    params = PlainJSON(default=dict)
    result = PlainJSON(default=dict)
    error = ExactText(blank=True)
    progress = models.FloatField(default=0)
    step = ExactText(blank=True)
    attempt = models.IntegerField(default=0)
    process = models.CharField(max_length=32, blank=True, help_text="The one that runs it")
    by_command = models.BooleanField(
        default=False, help_text="It runs in a terminal, so no worker resumes it"
    )
    lease = models.DateTimeField(
        null=True, help_text="When the sweep rings again if queued, or gives up on its worker"
    )
    requested_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created = models.DateTimeField(auto_now_add=True)
    started = models.DateTimeField(null=True)
    ended = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["key"],
                condition=models.Q(state__in=["queued", "running"]) & ~models.Q(key=""),
                name="one_active_job_per_key",
            )
        ]
        indexes = [models.Index(fields=["state", "lease"], name="jobs_for_the_sweep")]

    @property
    def active(self) -> bool:
        return self.state in self.ACTIVE

    @property
    def queue(self) -> Queue:
        kind = self.Kind
        match self.kind:
            case kind.SUGGEST | kind.ASK | kind.FORECAST:
                return Queue.SUGGESTIONS
            case kind.IMPORT | kind.EXPORT | kind.UNDO | kind.TIDY | kind.REDACT | kind.QUALITY:
                return Queue.FILES
        return Queue.TRAINING


class Pulse(models.Model):
    """When a worker, or the sweep, last showed that it is alive."""

    SWEEP = "sweep"

    name = models.CharField(max_length=32, primary_key=True)
    role = models.CharField(max_length=20, help_text="A worker's queue, or “sweep”")
    seen = models.DateTimeField()
