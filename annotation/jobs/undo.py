"""Undoes a large changeset in short transactions. A later attempt goes on where this one stops."""

from annotation.jobs.attempt import Attempt
from annotation.models import Revision, Undo
from annotation.services.turns import let_others_write
from annotation.services.undoing import undo_chunk


def run(attempt: Attempt) -> None:
    record = Undo.objects.get(pk=attempt.params["changeset"])
    record.job = attempt.job  # Trying again makes a new job.
    revisions = Revision.objects.filter(changeset=record.changeset.undoes_id)
    total, done = revisions.count(), revisions.filter(pk__lte=record.reached).count()
    while not record.complete:
        with attempt.fenced():
            done += undo_chunk(record)
        attempt.progress(done / max(total, 1), f"Message {done:,} of {total:,}")
        let_others_write()
    attempt.finish(changeset=record.pk)
