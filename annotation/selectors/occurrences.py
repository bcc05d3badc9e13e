"""Finds the places where a word or phrase occurs, in the order of the text."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import models
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Concat

from annotation.errors import Refusal
from annotation.models import (
    Corpus,
    Document,
    Gold,
    Message,
    State,
    Token,
    Unit,
    WordType,
    word_key,
)
from annotation.models.fields import ExactText, escape_nul
from annotation.models.source import KEY_LENGTH, SPEAKER_KEY
from annotation.selectors.lines import Piece, Place, deciding_units, normalized, written
from annotation.selectors.text_order import first_places
from engine.core.tokenizer import tokenize

PHRASE_WORDS = 10
# Beyond either number, matches are dense enough to find them by reading the text in order.
MANY_TYPES = 3000
MANY_TOKENS = 100_000


class Side(models.TextChoices):
    ORIGINAL = "original", "Original"
    NORMALIZATION = "normalization", "Normalization"


class Match(models.TextChoices):
    WORD = "word", "Word or phrase"
    PREFIX = "prefix", "Start of a word"
    SUBSTRING = "substring", "Part of a word"


class Progress(models.TextChoices):
    UNDECIDED = "undecided", "Undecided"
    DECIDED = "decided", "Decided, not yet gold"
    GOLD = "gold", "Gold"
    EXCLUDED = "excluded", "Excluded"


@dataclass(frozen=True, slots=True)
class Search:
    corpus: Corpus
    person_id: int
    q: str
    by: str = Side.ORIGINAL
    match: str = Match.WORD
    speaker: str = ""
    document: int | None = None
    state: str = ""
    after: tuple[int, int] | None = None
    """The message and token behind which to go on."""


@dataclass(frozen=True, slots=True)
class Occurrences:
    places: list[Place]
    more_after: tuple[int, int] | None
    """Where to go on, if the search stopped at its limit."""
    total: int | None = None
    """In the whole corpus, if the word list tells."""


def occurrences(search: Search, limit: int) -> Occurrences:
    words = word_key(search.q).split()
    if len(words) > PHRASE_WORDS:
        raise Refusal(f"A phrase may have up to {PHRASE_WORDS} words.")
    if len(words) > 1 and search.match != Match.WORD:
        raise Refusal(f"To search for several words, choose “{Match.WORD.label}”.")
    if not words:
        return Occurrences([], None)
    return (_in_originals if search.by == Side.ORIGINAL else _in_units)(search, words, limit)


def _in_originals(search: Search, words: list[str], limit: int) -> Occurrences:
    if search.match == Match.WORD:
        tokens, offset, length, total = _phrase(search.corpus, words)
    else:
        (tokens, total), offset, length = _word_part(search, words[0]), 0, 1
    hidden = search.corpus.documents.filter(state=Document.State.HIDDEN)
    if hidden.exists():
        tokens, total = tokens.exclude(message__document__in=hidden), None
    tokens, messages = _in_state(tokens, search)
    found, more_after = _first(tokens, "position", search, limit, messages)
    places = [Place(message, at - offset, at - offset + length) for message, at in found]
    narrowed = search.speaker or search.document or search.state
    return Occurrences(places, more_after, None if narrowed else total)


def _phrase(corpus: Corpus, words: list[str]) -> tuple[QuerySet, int, int, int | None]:
    """The tokens of its rarest word, that word's place in it, its length, and its total."""
    pieces = {word: tokenize(word) for word in words}
    keys = {*words, *(piece for cut in pieces.values() for piece in cut)}
    types = {t.key: t for t in corpus.word_types.filter(key__in=keys)}
    # A file may have come with tokens of its own, so a word is cut up only if it is unknown.
    sought = [key for word in words for key in ([word] if word in types else pieces[word])]
    if not sought or not types.keys() >= set(sought):
        return Token.objects.none(), 0, 1, 0
    if len(sought) > 2 * PHRASE_WORDS:
        raise Refusal(f"A phrase may have up to {PHRASE_WORDS} words.")
    offset, *others = sorted(range(len(sought)), key=lambda at: types[sought[at]].count)
    rarest = types[sought[offset]]
    tokens = Token.objects.filter(word_type=rarest)
    for at in others:
        beside = Token.objects.filter(
            word_type=types[sought[at]],
            message=OuterRef("message"),
            position=OuterRef("position") + (at - offset),
        )
        tokens = tokens.filter(Exists(beside))
    return tokens, offset, len(sought), None if others else rarest.count


def _word_part(search: Search, part: str) -> tuple[QuerySet, int | None]:
    test = {
        "key__startswith" if search.match == Match.PREFIX else "key__contains": escape_nul(part)
    }
    types = search.corpus.word_types.filter(**test)
    counts = dict(types.values_list("pk", "count")[:MANY_TYPES])
    if len(counts) < MANY_TYPES:
        tokens, total = Token.objects.filter(word_type__in=list(counts)), sum(counts.values())
        # Adding 0 keeps PostgreSQL from reading the whole text in order for a few matches.
        few = tokens.order_by(F("message") + 0, "position")
        return few if total < MANY_TOKENS else tokens, total
    own = WordType.objects.filter(pk=OuterRef("word_type"), corpus=search.corpus)
    return Token.objects.alias(key=Subquery(own.values("key"))).filter(**test), None


def _in_state(tokens: QuerySet, search: Search) -> tuple[QuerySet, list[QuerySet]]:
    """The tokens, and the messages among which to look for them."""
    decided = deciding_units(search.person_id)
    gold = Gold.objects.filter(corpus=search.corpus)
    match search.state:
        case Progress.GOLD:
            return tokens, [gold.filter(state=State.FINISHED)]
        case Progress.EXCLUDED:
            return tokens, [gold.filter(state=State.EXCLUDED)]
        case Progress.DECIDED:
            drafts = Unit.objects.filter(corpus=search.corpus, gold=False).values("message")
            return tokens.filter(Exists(decided)), [Message.objects.filter(pk__in=drafts)]
        case Progress.UNDECIDED:
            settled = Gold.objects.filter(message=OuterRef("message"))
            return tokens.filter(~Exists(settled), ~Exists(decided)), []
    return tokens, []


def _in_units(search: Search, words: list[str], limit: int) -> Occurrences:
    visible = Unit.objects.seen_by(search.corpus, search.person_id)
    if search.state:
        wanted = {Progress.GOLD: [True], Progress.DECIDED: [False]}
        visible = visible.filter(gold__in=wanted.get(Progress(search.state), []))
    units = _holding(visible, words[0], search.match)
    if others := words[1:]:
        longest = _holding(visible, max(others, key=len), Match.WORD)
        units = units.alias(tested=F("message") + 0).filter(tested__in=longest.values("message"))
    found, more_after = _first(units, "start", search, limit)
    if not others:
        return Occurrences([Place(message, at, at + 1) for message, at in found], more_after)
    messages = normalized(written({message for message, _ in found}), search.person_id)
    ends = ((message, at, _phrase_end(messages[message], at, words)) for message, at in found)
    return Occurrences([Place(message, at, end) for message, at, end in ends if end], more_after)


def _holding(units: QuerySet, word: str, match: str) -> QuerySet:
    """A normalization may have several words, and any of them may match."""
    part = escape_nul(word)
    units = units.filter(target_key__contains=part)
    if match == Match.SUBSTRING:
        return units
    padded = Concat(Value(" "), "target_key", Value(" "), output_field=ExactText())
    test = Q(padded__contains=f" {part} " if match == Match.WORD else f" {part}")
    return units.alias(padded=padded).filter(test)


def _phrase_end(pieces: list[Piece], start: int, phrase: list[str]) -> int:
    """The end of the phrase if it begins in the unit at `start`, else 0."""
    words = [
        (word if piece.state != Progress.UNDECIDED else None, piece)
        for piece in pieces
        if piece.start >= start
        for word in word_key(piece.text).split()
    ]
    for at, (_, piece) in enumerate(words):
        run = words[at : at + len(phrase)]
        if piece.start == start and [word for word, _ in run] == phrase:
            return run[-1][1].end
    return 0


def _first(
    rows: QuerySet, column: str, search: Search, limit: int, among: Sequence[QuerySet] = ()
) -> tuple[list[tuple[int, int]], tuple[int, int] | None]:
    messages = list(among)
    if search.speaker:
        speaker = Value(escape_nul(search.speaker)[:KEY_LENGTH])
        messages.append(search.corpus.messages.alias(name=SPEAKER_KEY).filter(name=speaker))
    if search.document:
        messages.append(Message.objects.filter(document=search.document))
    return first_places(search.corpus, rows, column, limit, search.after, messages)
