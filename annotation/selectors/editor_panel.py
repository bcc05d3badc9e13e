"""What the editor looks up on demand: gold examples, completions and a message's history."""

from typing import Any, TypedDict

from django.contrib.auth.models import User
from django.db.models import Count, Q

from annotation.models import Corpus, Message, Revision, Unit, word_key
from annotation.selectors.editor_feed import version_shown
from annotation.selectors.standings import standings

EXAMPLES = 6
CONTEXT = 5
SAMPLE = 300
COMPLETIONS = 5
HISTORY = 50


class GoldExample(TypedDict):
    passage: int
    message: int
    token: int
    before: str
    source: str
    after: str
    target: str


class Completion(TypedDict):
    target: str
    gold: int


class PastVersion(TypedDict):
    author: str
    capacity: str
    created: str
    state: str
    language: str
    units: list[dict[str, Any]]


def gold_examples(corpus: Corpus, message: Message, start: int, end: int) -> list[GoldExample]:
    """Other gold for the same spelling, taking turns between its readings."""
    if message.passage.blind:
        return []
    key = word_key(" ".join(message.tokens[start:end]))
    units = Unit.objects.of(corpus).filter(source_key=key, gold=True).exclude(message=message)
    by_target: dict[str, list[int]] = {}
    for pk, target in units.order_by("-pk").values_list("pk", "target")[:SAMPLE]:
        by_target.setdefault(target, []).append(pk)
    groups = sorted(by_target.values(), key=len, reverse=True)
    turns = [
        (rank, group[n]) for n in range(EXAMPLES) for rank, group in enumerate(groups) if group[n:]
    ]
    chosen = [pk for _, pk in sorted(turns[:EXAMPLES])]
    rows = Unit.objects.select_related("message").in_bulk(chosen)
    return [_example(rows[pk]) for pk in chosen if pk in rows]


def _example(unit: Unit) -> GoldExample:
    tokens = unit.message.tokens
    return {
        "passage": unit.message.passage_id,
        "message": unit.message_id,
        "token": unit.start,
        "before": " ".join(tokens[max(0, unit.start - CONTEXT) : unit.start]),
        "source": " ".join(tokens[unit.start : unit.end]),
        "after": " ".join(tokens[unit.end : unit.end + CONTEXT]),
        "target": unit.target,
    }


def completions(corpus: Corpus, prefix: str) -> list[Completion]:
    """The most frequent gold normalizations that begin so, in any letter case."""
    key = word_key(prefix)
    # The range lets the index serve the query, which LIKE alone does not.
    near = Q(target_key__gte=key, target_key__lt=key + "\U0010ffff")
    units = Unit.objects.of(corpus).filter(near, gold=True, target_key__startswith=key)
    counted = units.values_list("target").annotate(count=Count("pk")).order_by("-count", "target")
    return [{"target": target, "gold": count} for target, count in counted[:COMPLETIONS]]


def readable_revisions(message: Message, person: User) -> list[Revision]:
    """The message's latest revisions that this person may see, newest first."""
    revisions = message.revisions.order_by("-pk").select_related("author", "changeset")
    if not standings([message])[message.pk].open_to(person.pk):
        revisions = revisions.filter(author=person)
    return list(revisions[:HISTORY])


def message_history(message: Message, person: User) -> list[PastVersion]:
    return [
        {
            "author": revision.author.username if revision.author else "",
            "capacity": revision.capacity,
            "created": revision.changeset.created.isoformat(),
            "state": revision.state,
            "language": revision.language,
            "units": version_shown(message, revision)["units"],
        }
        for revision in readable_revisions(message, person)
    ]
