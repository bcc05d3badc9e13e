"""A passage as the editor shows it to a curator: without names, and open only where it must be."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.contrib.auth.models import User

from annotation.models import Capacity, Corpus, Message, Passage, Revision, Standing, State
from annotation.models.stored_units import plain
from annotation.selectors.changes import values, within
from annotation.selectors.comments import comment_shown
from annotation.selectors.curation import Reason, open_questions, waiting
from annotation.selectors.editor_feed import PassageFeed, passage_feed, version_shown
from annotation.selectors.standings import standings
from engine.core.segmentation import regions
from engine.core.units import Unit

NOTES = {
    Reason.DISAGREEMENT: "The annotators disagree. A digit takes an answer, or type your own.",
    Reason.EDITED: "Edited after a curator's decision. 1 is the decision, 2 is the edit.",
    Reason.UNFINISHED: "A curator has begun here. The message is not gold until it is confirmed.",
    Reason.AUDIT: "Audit: read every word, correct what is wrong, then confirm.",
}
EXCLUSION = "One side excludes this message. Confirm it to keep it, or exclude it."


def curation_feed(corpus: Corpus, person: User, passage: Passage) -> PassageFeed:
    feed = passage_feed(corpus, person, passage)
    feed["leased_to"] = []
    messages = passage.messages.prefetch_related("comments__author").in_bulk()
    standing = standings(messages.values())
    reasons = {item.message: item.reason for item in waiting(corpus, person, passage)}
    asked = set(
        open_questions(corpus).filter(message__in=messages).values_list("message", flat=True)
    )
    for entry in feed["messages"]:
        shown: Any = entry
        pk = entry["id"]
        message, state = messages[pk], standing[pk]
        shown["capacity"] = Capacity.CURATOR
        if not state.open_to_curator(person.pk) or not (state.gold or pk in asked or pk in reasons):
            # Without tokens, it is a line of context.
            shown |= {"tokens": [], "protected": [], "suggestions": [], "comments": []}
            shown |= {"units": [], "revision": None, "state": State.DRAFT, "language": ""}
            continue
        base = state.shown_to(person.pk, Capacity.CURATOR)
        shown |= version_shown(message, state.gold[0] if state.gold else base)
        if reason := reasons.get(pk):
            shown |= {"state": State.DRAFT, "note": NOTES[reason]}
            shown |= _dispute(message, state, reason)
        shown["revision"] = base and base.pk
        comments = sorted(message.comments.all(), key=lambda comment: comment.pk)
        shown["comments"] = [comment_shown(c) | {"author": ""} for c in comments]
    return feed


def _dispute(message: Message, standing: Standing, reason: Reason) -> dict[str, Any]:
    sides = _sides(message, standing, reason)
    finished = [side for side in sides if side.state == State.FINISHED]
    draft = standing.curating
    if not finished:
        return {}
    disputed = list(_disputed(finished))
    if draft:
        units = version_shown(message, draft)["units"]
    else:
        latest = version_shown(message, max(finished, key=lambda side: side.pk))["units"]
        agreed = [u for u in latest if not any(a <= u["start"] < b for a, b in disputed)]
        undecided = [{"start": start, "end": end, "target": None} for start, end in disputed]
        units = sorted(agreed + undecided, key=lambda unit: unit["start"])
    for unit in units:
        if unit["target"] is None and (unit["start"], unit["end"]) in disputed:
            choices = [tuple(values(within(s.units, unit["start"], unit["end"]))) for s in finished]
            # Sorted by what they say, so that their order gives nobody away.
            ordered = sorted(set(choices)) if reason == Reason.DISAGREEMENT else choices
            unit["alternatives"] = [
                [{"start": start, "end": end, "target": target} for start, end, target in choice]
                for choice in ordered
            ]
    language = (draft or next((side for side in finished if side.language), finished[0])).language
    note = {"note": EXCLUSION} if len(finished) < len(sides) else {}
    return {"units": units, "language": language} | note


def _sides(message: Message, standing: Standing, reason: Reason) -> list[Revision]:
    if reason == Reason.DISAGREEMENT:
        return standing.answers
    if reason == Reason.EDITED and standing.curated and standing.overruled:
        return [standing.curated, standing.overruled]
    if reason == Reason.UNFINISHED and standing.answers:
        decisions = message.revisions.filter(capacity=Capacity.CURATOR).exclude(state=State.DRAFT)
        decision, edit = decisions.order_by("pk").last(), standing.answers[-1]
        if decision and decision.pk < edit.pk:
            return [decision, edit]
    return []


def _disputed(sides: Sequence[Revision]) -> Iterator[tuple[int, int]]:
    """The smallest regions in which not all sides have the same units."""
    shared: Sequence[Unit] = plain(sides[0].units)
    for side in sides[1:]:
        shared = [Unit(r.start, r.end, "") for r in regions(shared, plain(side.units))]
    for cut in shared:
        if len({tuple(values(within(side.units, cut.start, cut.end))) for side in sides}) > 1:
            yield cut.start, cut.end
