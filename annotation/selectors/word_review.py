"""The next lines of one word to review, each with what the editor would propose there."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User

from annotation.models import Capacity, Corpus, Message
from annotation.selectors.lines import Line, Place, lines
from annotation.selectors.open_words import open_tokens
from annotation.selectors.proposals import Machine, Proposal, proposals
from annotation.selectors.standings import standings
from annotation.selectors.text_order import first_places

SCREEN_LINES = 20
READINGS = 9
"""One for each of the keys 1 to 9."""


@dataclass(frozen=True, slots=True)
class Screen:
    places: list[Place]
    messages: dict[int, Message]
    revisions: dict[int, int | None]
    """By message id, the revision that a decision must be based on."""
    more_after: tuple[int, int] | None


@dataclass(frozen=True, slots=True)
class ReviewLine:
    line: Line
    base_revision: int | None
    suggested: str
    confidence: float
    model: int | None
    doubtful: bool
    merge: bool


@dataclass(frozen=True, slots=True)
class Reading:
    target: str
    gold: int


def next_screen(corpus: Corpus, person: User, key: str, after: tuple[int, int] | None) -> Screen:
    word = corpus.word_types.filter(key=key).values_list("pk", flat=True).first()
    tokens = open_tokens(corpus, person).filter(word_type=word or 0)
    found, more_after = first_places(corpus, tokens, "position", SCREEN_LINES, after)
    messages = Message.objects.select_related("passage").in_bulk({pk for pk, _ in found})
    shown = {
        pk: standing.shown_to(person.pk, Capacity.ANNOTATOR)
        for pk, standing in standings(messages.values()).items()
    }
    places = [
        Place(pk, at, at + 1)
        for pk, at in found
        # Not a token that the person has merged with another and left undecided.
        if not (base := shown[pk]) or (at, at + 1, None) in (unit.value for unit in base.units)
    ]
    revisions = {pk: base.pk if base else None for pk, base in shown.items()}
    return Screen(places, messages, revisions, more_after)


def review_lines(
    corpus: Corpus, person: User, key: str, screen: Screen, machine: Mapping[int, Machine]
) -> tuple[list[ReviewLine], list[Reading]]:
    """The screen's lines, and the readings to choose from on any of them."""
    proposed = proposals(corpus, person.pk, screen.messages.values(), machine, only=[key])
    found, used = [], []
    for line in lines(screen.places, person.pk):
        proposal = next(p for p in proposed[line.message] if p["start"] == line.token)
        best = proposal["candidates"][0]
        units = machine.get(line.message, (None, ()))[1]
        merge = any(s.start <= line.token < s.end and s.end - s.start > 1 for s in units)
        used.append(proposal)
        found.append(
            ReviewLine(
                line=line,
                base_revision=screen.revisions[line.message],
                suggested=best["target"],
                confidence=best["probability"],
                model=proposal["model"],
                doubtful=bool(proposal["doubt"]),
                merge=merge,
            )
        )
    return found, _readings(used)


def _readings(used: Sequence[Proposal]) -> list[Reading]:
    leading = Counter(proposal["candidates"][0]["target"] for proposal in used)
    weight: dict[str, float] = {}
    gold = {}
    for choice in (choice for proposal in used for choice in proposal["candidates"]):
        weight[choice["target"]] = weight.get(choice["target"], 0) + choice["probability"]
        gold[choice["target"]] = choice["gold"]
    order = sorted(weight, key=lambda target: (-leading[target], -gold[target], -weight[target]))
    return [Reading(target, gold[target]) for target in order[:READINGS]]
