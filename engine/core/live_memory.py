"""Lets decisions count at once, before a model has been trained on them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from engine.core.suggestions import Candidate
from engine.core.units import lookup_key

RECENT = 8
"""Only so many of a spelling's latest decisions count."""
FADE = 0.7
"""A decision's weight against the one after it."""
TRUST = 4.0
"""A decision's weight against a model that never saw the spelling."""


def with_recent(
    source: str,
    candidates: Sequence[Candidate],
    recent: Sequence[tuple[str, str]],
    learned: Mapping[str, int],
) -> tuple[Candidate, ...]:
    """A model's candidates for one occurrence of `source`, in the light of newer decisions.

    `recent` holds the (source, target) decisions on this spelling, in any letter case, that the
    model has not learned from, oldest first. `learned` counts the targets that it has.

    The last decision leads if it brought a new reading, or is the only reading there has been.
    Between readings that the model knows (di: dich, die) its view of the context decides, and
    recent decisions weigh only as much as they add to what it was trained on.
    """
    targets = [_respelled(source, candidates, *decision) for decision in recent[-RECENT:]]
    if not targets:
        return tuple(candidates)
    *earlier, last = targets
    mass: dict[str, float] = defaultdict(float)
    for candidate in candidates:
        mass[candidate.target] += candidate.probability * (1 + TRUST * sum(learned.values()))
    for age, target in enumerate(reversed(targets)):
        mass[target] += TRUST * FADE**age
    total = 1 + TRUST * (sum(learned.values()) + sum(FADE**age for age in range(len(targets))))
    known = {*learned, *earlier}
    leader = last if last not in known or known == {last} else None
    order = sorted(mass, key=lambda target: (target != leader, -mass[target]))
    return tuple(Candidate(target, mass[target] / total) for target in order)


def _respelled(source: str, candidates: Sequence[Candidate], decided: str, target: str) -> str:
    """A decision on `Hoi` says which word `hoi` is, but not how to capitalize it."""
    if decided == source:
        return target
    variants = (c.target for c in candidates if lookup_key(c.target) == lookup_key(target))
    return next(variants, source if target == decided else target)
