"""Tables and constraints; no workflow, no signals."""

from annotation.models.discussion import Comment, Ruling
from annotation.models.findings import Dismissal, Slip
from annotation.models.human import Capacity, Changeset, Gold, Revision, State, Unit, Version
from annotation.models.jobs import Job, Pulse, Queue
from annotation.models.learning import Comparison, Evaluation, Mistake, StandardText, TrainingLog
from annotation.models.machine import ModelVersion, Suggestion
from annotation.models.people import ApiToken, Link, Membership, Role
from annotation.models.quality import Audit, AuditItem, Forecast, QualityReport
from annotation.models.source import (
    Corpus,
    Document,
    Message,
    Passage,
    Split,
    Token,
    WordType,
    word_key,
)
from annotation.models.standing import Standing
from annotation.models.stored_units import Provenance, StoredUnit
from annotation.models.undoing import Undo
from annotation.models.work import Assignment, Reservation
