"""Describes how each candidate fits between its neighbours' first-pass normalizations."""

from collections.abc import Iterator, Sequence

import numpy as np

from engine.hybrid.context import (
    Context,
    Layout,
    company_keys,
    ending_hashes,
    word_classes,
    words_of,
)
from engine.hybrid.hashing import combine, hash_strings, lengths_of, ranks_within
from engine.hybrid.lexicon import Lexicon, folded_hashes
from engine.hybrid.ranker import Rows, behind_best, group_sum
from engine.hybrid.shortlists import Shortlist
from engine.hybrid.spelling import case_of
from engine.lm.arpa import escape
from engine.lm.model import LanguageModel

WINDOW = 4

Columns = Iterator[np.ndarray]


class _Readings:
    """Every candidate of every unit, as indices into the distinct sources and their targets."""

    def __init__(self, messages: Sequence[Sequence[Shortlist]]) -> None:
        distinct = {s.source: s for message in messages for s in message}
        numbers = {source: number for number, source in enumerate(distinct)}
        self.lists = list(distinct.values())
        self.sources = list(distinct)
        self.targets = [target for s in self.lists for target in s.targets]
        self.layout = Layout(lengths_of(messages))

        list_sizes = lengths_of([s.targets for s in self.lists])
        # Per unit: its source, how many candidates it has, and the first-pass best of them.
        self.source = np.array([numbers[s.source] for message in messages for s in message])
        self.sizes = list_sizes[self.source]
        self.best = (list_sizes.cumsum() - list_sizes)[self.source]
        # Per candidate: its unit and its target.
        self.unit = np.repeat(np.arange(len(self.source)), self.sizes)
        self.target = self.best[self.unit] + ranks_within(self.sizes)

    def beside(self, per_unit: np.ndarray, offset: int) -> np.ndarray:
        return self.layout.shifted(per_unit, offset)[self.unit]


def describe_in_context(
    messages: Sequence[Sequence[Shortlist]], context: Context, lexicon: Lexicon
) -> Rows:
    """A group of rows for each unit; at least one message must have units."""
    r = _Readings(messages)
    split = [words_of(target) for target in r.targets]
    distinct = list({word for words in split for word in words})
    classes = word_classes(distinct, context.frequent, lexicon)
    as_words = [" ".join(map(escape, words)) for words in split]
    as_classes = [" ".join([escape(classes[word]) for word in words]) for words in split]

    source = folded_hashes(r.sources)[r.source]
    word, ending = folded_hashes(r.targets), ending_hashes(r.targets)
    dense = [
        np.concatenate([s.features for s in r.lists])[r.target],
        *_fluency(r, as_words, [context.words, *context.texts]),
        *_fluency(r, as_classes, [context.classes]),
        *_company(r, context, source, word, ending),
        *_surroundings(r, lexicon),
    ]
    facts = _facts(r, source, word, ending, hash_strings(as_classes))
    prior = np.concatenate([s.scores for s in r.lists])[r.target]
    return Rows.of(r.sizes, prior, dense, [combine(salt, *parts) for salt, parts in facts])


def _fluency(r: _Readings, spelled: list[str], models: Sequence[LanguageModel]) -> Columns:
    """Each model's score of the candidate among two units on either side, and of each side."""
    texts = np.array(spelled, object)
    best = texts[r.best].tolist()
    left = [
        f"{best[i - 2]} {best[i - 1]} " if n > 1 else f"<s> {best[i - 1]} " if n else "<s> "
        for i, n in enumerate(r.layout.before.tolist())
    ]
    right = [
        f" {best[i + 1]} {best[i + 2]}" if n > 1 else f" {best[i + 1]} </s>" if n else " </s>"
        for i, n in enumerate(r.layout.after.tolist())
    ]
    contested = np.flatnonzero(r.sizes[r.unit] > 1)
    opened = np.array(left, object)[r.unit[contested]] + texts[r.target[contested]]
    closed = opened + np.array(right, object)[r.unit[contested]]
    for model in models:
        alone = model.score_lines(spelled, whole=False)[r.target]
        after_left, between = np.zeros((2, len(r.unit)), np.float32)
        after_left[contested] = model.score_lines(opened.tolist(), whole=False)
        between[contested] = model.score_lines(closed.tolist(), whole=False)
        for score in (between, after_left - alone, between - after_left):
            yield behind_best(score, r.sizes).clip(-15)


def _company(
    r: _Readings, context: Context, source: np.ndarray, word: np.ndarray, ending: np.ndarray
) -> Columns:
    pairs = combine(0, source[r.unit], word[r.target])
    for key in company_keys(pairs, r.unit, r.layout, (source, word[r.best], ending[r.best])):
        count = context.company[key]
        yield np.log1p(count)
        yield count / (group_sum(count, r.sizes) + 1)


def _surroundings(r: _Readings, lexicon: Lexicon) -> Columns:
    """The unit's place, and what kind of writing stands next to it and in its message."""
    layout = r.layout
    hashes = folded_hashes(r.sources)
    wordy = np.array([source[:1].isalnum() for source in r.sources], int)[r.source]
    closing = np.array([source[-1:] in ".!?…" for source in r.sources])[r.source]
    words_before = wordy.cumsum() - wordy
    words_before -= words_before[np.arange(len(wordy)) - layout.before]
    for values in (layout.before == 0, layout.after == 0, words_before == 0):
        yield values[r.unit]
    yield from (r.beside(closing, -1), r.beside(wordy, -1), r.beside(wordy, 1))

    others = group_sum(wordy, layout.lengths) - wordy + 0.5
    for per_source in (
        [source[:1].isupper() for source in r.sources],
        [s.targets[0] != s.source for s in r.lists],
        [s.scores[0] < 1 for s in r.lists],
        lexicon.english[hashes] > lexicon.frequency[hashes] + 50,
    ):
        flag = np.array(per_source)[r.source] * wordy
        yield from (r.beside(flag, -1), r.beside(flag, 1))
        yield ((group_sum(flag, layout.lengths) - flag) / others)[r.unit]


def _facts(
    r: _Readings, sources: np.ndarray, word: np.ndarray, ending: np.ndarray, kind: np.ndarray
) -> Iterator[tuple[int, tuple[np.ndarray, ...]]]:
    """Combinations of a candidate with its neighbours, each under a number for its template."""
    words, endings, kinds = word[r.best], ending[r.best], kind[r.best]
    word, ending, kind = word[r.target], ending[r.target], kind[r.target]
    case = np.fromiter(map(case_of, r.targets), np.uint64)[r.target]
    source_ending = ending_hashes(r.sources)[r.source[r.unit]]
    initials = folded_hashes([target[:1] for target in r.targets])[r.best]
    templates = [
        (word,),
        (word, sources[r.unit]),
        (ending, source_ending),
        (word, r.beside(initials, 1)),
        (kind, r.beside(kinds, -1), r.beside(kinds, 1)),
        (kind, r.beside(kinds, -2), r.beside(kinds, -1)),
    ]
    for side in (-1, 1):
        next_word, next_kind = r.beside(words, side), r.beside(kinds, side)
        templates += [
            (word, next_word),
            (word, r.beside(sources, side)),
            (word, r.beside(endings, side)),
            (word, next_kind),
            (word, r.beside(kinds, 2 * side)),
            (kind, next_word),
            (ending, next_kind),
            (ending, r.beside(endings, side)),
            (case, next_kind),
        ]
    yield from enumerate(templates)
    for side in (-1, 1):
        for distance in range(2, WINDOW + 1):
            yield 100 + side, (kind, r.beside(kinds, side * distance))
