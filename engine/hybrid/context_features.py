"""Describes how each candidate fits between its neighbours' first-pass normalizations."""

from collections.abc import Iterator, Sequence

import numpy as np

from engine.hybrid.context import Context, company_keys
from engine.hybrid.hashing import combine
from engine.hybrid.lexicon import Lexicon
from engine.hybrid.readings import Readings
from engine.hybrid.rows import Rows, behind_best, group_sum, softmax
from engine.hybrid.spelling import diacritics
from engine.lm.model import LanguageModel

Columns = Iterator[np.ndarray]


def describe_in_context(
    r: Readings, judged: np.ndarray, context: Context, lexicon: Lexicon
) -> Rows:
    """A group of rows for each unit. `judged` is what the cloze networks say of the candidates."""
    dense = [
        np.concatenate([s.features for s in r.lists])[r.target],
        *_judgements(r, *judged),
        *_fluency(r, [context.words, *context.texts]),
        *_company(r, context),
        *_surroundings(r, lexicon),
        *_habits(r),
    ]
    return Rows.of(r.sizes, r.prior, dense)


def _judgements(r: Readings, fit: np.ndarray, correction: np.ndarray) -> Columns:
    for score in (fit, correction):
        yield from (score, behind_best(score, r.sizes))
    probability = softmax(r.prior + correction, r.sizes)
    yield from (probability, np.log(probability).clip(-12))


def _fluency(r: Readings, models: Sequence[LanguageModel]) -> Columns:
    """Each model's score of the candidate among two units on either side, and of each side."""
    texts = np.array(r.as_words, object)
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
        alone = model.score_lines(r.as_words, whole=False)[r.target]
        after_left, between = np.zeros((2, len(r.unit)), np.float32)
        after_left[contested] = model.score_lines(opened.tolist(), whole=False)
        between[contested] = model.score_lines(closed.tolist(), whole=False)
        for score in (between, after_left - alone, between - after_left):
            yield behind_best(score, r.sizes).clip(-15)


def _company(r: Readings, context: Context) -> Columns:
    sources = r.source_hashes[r.source]
    pairs = combine(0, sources[r.unit], r.word_hashes[r.target])
    neighbours = (sources, r.word_hashes[r.best], r.ending_hashes[r.best])
    for key in company_keys(pairs, r.unit, r.layout, neighbours):
        count = context.company[key]
        yield np.log1p(count)
        yield count / (group_sum(count, r.sizes) + 1)


def _surroundings(r: Readings, lexicon: Lexicon) -> Columns:
    """The unit's place, and what kind of writing stands next to it and in its message."""
    layout, hashes = r.layout, r.source_hashes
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


def _habits(r: Readings) -> Columns:
    """Whether the writer leaves out elsewhere in the message what this candidate puts in."""

    def elsewhere(flag: np.ndarray) -> np.ndarray:
        return np.log1p(group_sum(flag.astype(int), r.layout.lengths) - flag)[r.unit]

    for measure in (diacritics, len, _has_capital):
        written = np.array([measure(source) for source in r.sources], int)[r.source]
        meant = np.array([measure(target) for target in r.targets], int)
        adds = meant[r.target] > written[r.unit]
        for flag in (meant[r.best] > written, (meant[r.best] == written) & (written > 0)):
            yield elsewhere(flag)
            yield elsewhere(flag) * adds


def _has_capital(text: str) -> bool:
    return text[:1].isupper()
