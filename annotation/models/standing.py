"""The rules that say, from a message's versions, what is gold and what each person sees.

With one annotator, everybody continues from the latest revision, whoever made it. With two, each
works on their own version. A curator's decision stays gold until a curator changes it, and while a
curator is halfway through a message, nothing is gold.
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
    def answers(self) -> list[Revision]:
        return [r for r in self.annotated if r.state != State.DRAFT]

    @property
    def curating(self) -> Revision | None:
        """A curator's draft. One that decides nothing is what undoing a decision leaves."""
        draft = self.curated
        if draft and draft.state == State.DRAFT and any(u.target is not None for u in draft.units):
            return draft
        return None

    @property
    def overruled(self) -> Revision | None:
        """The latest answer that was given after the curator's decision and differs from it."""
        if (curated := self.curated) is None or curated.state == State.DRAFT:
            return None
        return _last(
            r for r in self.answers if r.pk > curated.pk and _answer(r) != _answer(curated)
        )

    @property
    def gold(self) -> tuple[Revision, Gold.Basis] | None:
        if (curated := self.curated) and curated.state != State.DRAFT:
            return curated, Gold.Basis.CURATED
        if self.curating:
            return None
        if self.annotators == 1:
            latest = _last(r for r in self.versions if r.capacity != Capacity.CURATOR)
            if latest is None or latest.state == State.DRAFT:
                return None
            imported = latest.capacity == Capacity.IMPORT
            return latest, Gold.Basis.IMPORTED if imported else Gold.Basis.SINGLE
        done = self.answers
        if len(done) >= self.annotators and len({_answer(r) for r in done}) == 1:
            return done[-1], Gold.Basis.AGREED
        return None

    def open_to(self, person_id: int | None) -> bool:
        """Whether this person may read what others have saved or said about the message."""
        own = self.own(person_id)
        return self.annotators == 1 or bool(self.gold or (own and own.state != State.DRAFT))

    def open_to_curator(self, person_id: int | None) -> bool:
        """A curator may yet be the second annotator, so sees nothing until all have answered."""
        if self.annotators == 1 or self.gold:
            return True
        own = self.own(person_id)
        return len(self.answers) >= self.annotators and not (own and own.state == State.DRAFT)

    def shown_to(self, person_id: int | None, capacity: str) -> Revision | None:
        """The revision that this person's next save must be based on."""
        if capacity == Capacity.CURATOR:
            if self.open_to_curator(person_id):
                return _last(self.versions)
            return self.curated if self.curated and self.curated.author_id == person_id else None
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
