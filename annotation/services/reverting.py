"""Works out what is left of a message when one of its revisions is taken back."""

from dataclasses import dataclass

from annotation.models import State
from annotation.selectors.changes import Step, Units, values, within


@dataclass(frozen=True, slots=True)
class Reverted:
    units: Units
    state: str
    language: str
    restored: int
    edited_since: int


def revert(step: Step) -> Reverted:
    """Restore the units that still are as the revision left them."""
    latest = step.latest
    units, restored, edited_since = latest.units, 0, 0
    excluded_since = latest.state == State.EXCLUDED != step.revision.state
    for change in step.changes:
        now = within(units, change.start, change.end)
        if values(now) == values(change.new) and not excluded_since:
            at = units.index(now[0])
            units = (*units[:at], *change.old, *units[at + len(now) :])
            restored += len(change.new)
        elif values(now) != values(change.old):
            edited_since += len(change.new)
    language = latest.language
    if language == step.revision.language and not excluded_since:
        language = step.language_before
    return Reverted(units, _state(step, restored), language, restored, edited_since)


def _state(step: Step, restored: int) -> str:
    """Finished only if somebody once finished each unit that the message ends up with."""
    revision, latest = step.revision, step.latest
    if (latest.state, values(latest.units)) == (revision.state, values(revision.units)):
        return step.state_before
    if latest.state == State.FINISHED and restored and step.state_before != State.FINISHED:
        return State.DRAFT
    if latest.state == revision.state == State.EXCLUDED != step.state_before:
        return State.DRAFT
    return latest.state
