"""What a revision changed, measured against the state that it replaced."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from annotation.models import Capacity, Message, Revision, State, StoredUnit
from annotation.models.stored_units import plain, undecided
from engine.core.segmentation import regions

Units = tuple[StoredUnit, ...]


@dataclass(frozen=True, slots=True)
class Change:
    """The tokens `start` to `end - 1` had the units `old` and got the units `new`."""

    start: int
    end: int
    old: Units
    new: Units


@dataclass(frozen=True, slots=True)
class Step:
    """A revision within its line of work.

    Curators share a line. With one annotator everybody else shares another; with two, each has
    their own. A revision's `base` may lie in another line, and then it is not what was replaced.
    """

    message: Message
    revision: Revision
    before: Revision | None
    latest: Revision

    @property
    def units_before(self) -> Units:
        return self.before.units if self.before else undecided(self.message.token_count)

    @property
    def state_before(self) -> str:
        return self.before.state if self.before else State.DRAFT

    @property
    def language_before(self) -> str:
        return self.before.language if self.before else ""

    @property
    def changes(self) -> list[Change]:
        old, new = self.units_before, self.revision.units
        cuts = [(region.start, region.end) for region in regions(plain(old), plain(new))]
        found = (Change(*cut, within(old, *cut), within(new, *cut)) for cut in cuts)
        return [change for change in found if values(change.old) != values(change.new)]


def within(units: Units, start: int, end: int) -> Units:
    return tuple(unit for unit in units if start <= unit.start and unit.end <= end)


def values(units: Sequence[StoredUnit]) -> list[tuple[int, int, str | None]]:
    return [unit.value for unit in units]


def steps(revision_ids: Iterable[int], messages: dict[int, Message]) -> list[Step]:
    """These revisions of these messages, oldest first. The messages come with their passages."""
    wanted = set(revision_ids)
    lines: dict[object, list[Revision]] = defaultdict(list)
    for revision in Revision.objects.filter(message__in=list(messages)).order_by("pk"):
        lines[_line(revision, messages[revision.message_id])].append(revision)
    found = (
        Step(messages[revision.message_id], revision, before, line[-1])
        for line in lines.values()
        for before, revision in zip([None, *line], line, strict=False)
        if revision.pk in wanted
    )
    return sorted(found, key=lambda step: step.revision.pk)


def _line(revision: Revision, message: Message) -> object:
    if revision.capacity == Capacity.CURATOR:
        return message.pk, Capacity.CURATOR
    return message.pk, revision.author_id if message.passage.annotators > 1 else None
