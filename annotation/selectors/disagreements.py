"""Looks up the words of the disagreements that the quality figures name by place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from annotation.models import Message, Revision
from annotation.models.stored_units import plain
from annotation.selectors.statement import Place
from engine.core.segmentation import regions


@dataclass(frozen=True, slots=True)
class Disagreement:
    count: int
    message: Message
    token: int
    source: str
    readings: list[list[str]]
    same_cut: bool


def disagreements(places: Sequence[tuple[int, Place]]) -> Iterator[Disagreement]:
    """A place that has been redacted since is left out."""
    ids = [pk for _, place in places for pk in place[:2]]
    found = Revision.objects.select_related("message").in_bulk(ids)
    for count, (left, right, start) in places:
        if left not in found or right not in found:
            continue
        message = found[left].message
        for region in regions(plain(found[left].units), plain(found[right].units)):
            if region.start == start and not region.agrees:
                source = " ".join(message.tokens[start : region.end])
                readings = sorted([u.target for u in side] for side in (region.left, region.right))
                yield Disagreement(count, message, start, source, readings, region.same_cut)
