"""The rules that say, from a message's versions, what is gold and what each person sees.

With one annotator, everybody continues from the latest revision, whoever made it. With two, each
works on their own version. A curator's decision stays gold until a curator changes it.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from annotation.models.human import Capacity, Gold, Revision, State


@dataclass(frozen=True, slots=True)
class Standing:
    annotators: int
    versions: tuple[Revision, ...]
    """The latest revision of each version, oldest first."""

    def after(self, revision: Revision) -> "Standing":
        version = revision.author_id, revision.capacity
        others = (r for r in self.versions if (r.author_id, r.capacity) != version)
        return Standing(self.annotators, (*others, revision))

    def own(self, person_id: int | None) -> Revision | None:
        return _last(r for r in self.annotated if r.author_id == person_id)

    @property
    def annotated(self) -> list[Revision]:
        return [r for r in self.versions if r.capacity == Capacity.ANNOTATOR]

    @property
    def curated(self) -> Revision | None:
        return _last(r for r in self.versions if r.capacity == Capacity.CURATOR)

    @property
    def gold(self) -> tuple[Revision, Gold.Basis] | None:
        if (curated := self.curated) and curated.state != State.DRAFT:
            return curated, Gold.Basis.CURATED
        if self.annotators == 1:
            latest = _last(r for r in self.versions if r.capacity != Capacity.CURATOR)
            if latest is None or latest.state == State.DRAFT:
                return None
            imported = latest.capacity == Capacity.IMPORT
            return latest, Gold.Basis.IMPORTED if imported else Gold.Basis.SINGLE
        done = [r for r in self.annotated if r.state != State.DRAFT]
        if len(done) >= self.annotators and len({_answer(r) for r in done}) == 1:
            return done[-1], Gold.Basis.AGREED
        return None

    def shown_to(self, person_id: int | None, capacity: str) -> Revision | None:
        """The revision that this person's next save must be based on."""
        if capacity == Capacity.CURATOR:
            return _last(self.versions)
        if self.annotators == 1:
            return _last(r for r in self.versions if not _unfinished_curation(r))
        own, gold = self.own(person_id), self.gold
        if gold and (own is None or (gold[1] == Gold.Basis.CURATED and gold[0].pk > own.pk)):
            return gold[0]
        return own


def _last(revisions: Iterable[Revision]) -> Revision | None:
    return max(revisions, key=lambda revision: revision.pk, default=None)


def _unfinished_curation(revision: Revision) -> bool:
    return revision.capacity == Capacity.CURATOR and revision.state == State.DRAFT


def _answer(revision: Revision) -> object:
    if revision.state == State.EXCLUDED:
        return None
    return tuple(unit.value for unit in revision.units)
