"""Takes a changeset back, as a changeset of its own. A large one is left to a job."""

from uuid import UUID

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction

from annotation.errors import Refusal
from annotation.models import Capacity, Changeset, Job, Standing, State, Undo
from annotation.selectors.changes import Step, steps, values
from annotation.selectors.history import may_undo
from annotation.selectors.standings import standings
from annotation.services import saving
from annotation.services.jobs import enqueue
from annotation.services.reverting import revert

# Few enough that a save never waits long for SQLite's write lock.
CHUNK_MESSAGES = 100


@transaction.atomic
def undo(changeset: Changeset, person: User, request_id: UUID) -> Undo:
    """A repeated request gets its first answer."""
    if not may_undo(person, changeset):
        raise PermissionDenied("Only its author or a manager can undo this change.")
    own = {"corpus": changeset.corpus, "author": person, "undoes": changeset}
    undoing, new = Changeset.objects.get_or_create(
        request_id=request_id, defaults=own | {"kind": Changeset.Kind.UNDO}
    )
    if not new:
        if (undoing.author_id, undoing.undoes_id) != (person.pk, changeset.pk):
            raise Refusal("This request_id was already used for something else.")
        return undoing.undo
    running = Undo.objects.filter(job__state__in=Job.ACTIVE)
    if (running.filter(pk=changeset.pk) | running.filter(changeset__undoes=changeset)).exists():
        raise Refusal("An undo is still at work here. Wait until it has finished.")
    record = Undo.objects.create(changeset=undoing)
    if changeset.revisions.count() > CHUNK_MESSAGES:
        record.job = enqueue(Job.Kind.UNDO, changeset.corpus, {"changeset": undoing.pk}, by=person)
        record.save()
        return record
    undo_chunk(record)
    if not undoing.revisions.exists():
        raise Refusal(f"Nothing was undone: {_why_not(record)}.")
    return record


def _why_not(record: Undo) -> str:
    if record.curated:
        return "a curator has settled this, and only a curator can change it"
    return "it has all been edited since" if record.edited_since else "it is already undone"


def undo_chunk(record: Undo) -> int:
    """Deal with the next messages, inside the caller's transaction, and say how many."""
    undoing = record.changeset
    if undoing.undoes is None:
        raise Refusal("The messages of that change are no longer in the corpus.")
    ahead = undoing.undoes.revisions.filter(pk__gt=record.reached).order_by("pk")
    rows = list(ahead.values_list("pk", "message")[: CHUNK_MESSAGES + 1])
    chunk = dict(rows[:CHUNK_MESSAGES])
    messages = saving.lock_messages(undoing.corpus, chunk.values())
    current = standings(messages.values())
    edits = [_edit(step, current[step.message.pk], record) for step in steps(chunk, messages)]
    saving.append(undoing, [edit for edit in edits if edit], messages)
    record.reached = max(chunk, default=record.reached)
    record.complete = len(rows) == len(chunk)
    record.save()
    return len(chunk)


def _edit(step: Step, standing: Standing, record: Undo) -> saving.Edit | None:
    """The edit that takes the step back, if any; `record` counts what became of it."""
    settled = standing.curated and standing.curated.state != State.DRAFT
    if settled and step.revision.capacity != Capacity.CURATOR:
        record.curated += 1
        return None
    latest, result = step.latest, revert(step)
    record.edited_since += result.edited_since
    if not result.restored and (result.state, result.language) == (latest.state, latest.language):
        return None
    record.restored += result.restored
    record.reopened += result.state == State.DRAFT != latest.state
    # What comes back whole stays the work of whoever made it: an import's gold stays imported.
    whole = (result.state, values(result.units)) == (step.state_before, values(step.units_before))
    version = step.before if whole and step.before else latest
    base = standing.shown_to(version.author_id, version.capacity)
    return saving.Edit(
        step.message.pk,
        base.pk if base else None,
        result.units,
        result.state,
        version.author,
        version.capacity,
        result.language,
    )
