"""Trains the hybrid by cross-fitting: rankers learn from each fold as the others describe it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.alignment import Chunks, align
from engine.core.suggestions import Suggestion
from engine.core.tokenizer import is_protected
from engine.core.units import Example, lookup_key
from engine.folds import FOLDS, fold_numbers
from engine.hybrid import decisions, merges, shortlists
from engine.hybrid.cloze import Cloze, judge, train_cloze
from engine.hybrid.clues import Clues
from engine.hybrid.context import Context
from engine.hybrid.context_features import describe_in_context
from engine.hybrid.edits import COPY, Alphabet, Spelling
from engine.hybrid.features import describe
from engine.hybrid.lexicon import Lexicon
from engine.hybrid.merges import Merges
from engine.hybrid.parts import Parts
from engine.hybrid.proposer import MAX_LENGTH, Proposer, Shared
from engine.hybrid.ranker import Ranker, calibrate, train_ranker
from engine.hybrid.readings import Readings
from engine.hybrid.shortlists import Shortlists
from engine.hybrid.spelling import cased_like, plain
from engine.hybrid.standard import Standard, learn_standard
from engine.hybrid.vocabulary import Vocabulary
from engine.languages import writes_sharp_s
from engine.memory import Memory
from engine.neural.ensemble import Ensemble
from engine.neural.transducer import Transducer, train_transducer
from engine.training import Tick, Training

# Keeps a fold of a tiny gold from being empty. It is always copied, so no candidate learns from it.
_FILLER = Example.from_pairs((COPY, COPY), (COPY, COPY))
_ALPHABET_WORDS = 5000

ENSEMBLE = 2
"""How many of the folds' encoder-decoders the model keeps. More cost time and gain little."""
CLOZES = 3
"""The same for the cloze networks."""


@dataclass(frozen=True, slots=True)
class _Fold:
    held_out: list[Example]
    rest: list[Example]
    memory: Memory
    """Of the rest, as are the spellings."""
    spellings: list[Spelling]


def fit_parts(training: Training) -> tuple[Parts, list[list[Suggestion]]]:
    """The trained parts, and what they say of each example without having seen it."""
    examples = training.examples
    standard = learn_standard(training)
    memory = Memory.of(examples)
    pairs = _pairs(memory)
    aligned = align(pairs, training.ticker("Aligning characters", 0.03, 0.05))
    alignments = dict(zip(pairs, aligned, strict=True))
    spellings = _spellings(memory, alignments)
    shared = _shared(standard.lexicon, memory, spellings, training.language)

    numbered = list(zip(fold_numbers(examples), examples, strict=True))
    folds = []
    for k in range(FOLDS):
        held_out = [example for number, example in numbered if number == k]
        rest = [example for number, example in numbered if number != k]
        known = Memory.of(rest)
        folds.append(_Fold([*held_out, _FILLER], rest, known, _spellings(known, alignments)))

    members = training.in_parallel(
        [partial(_member, shared, f, training.seed * FOLDS + k) for k, f in enumerate(folds)],
        training.ticker("Training the encoder-decoders", 0.05, 0.55),
    )
    all_merges = Merges.learn(examples)
    first_pass, lists, merger = _first_pass(training, shared, folds, members, all_merges)
    clozes, second_pass, decided = _second_pass(training, folds, lists, standard)

    training.report(0.97, "Counting all the gold")
    proposer = Proposer(shared, Vocabulary(memory, spellings), Ensemble(members[:ENSEMBLE]))
    context = Context.learn(examples, standard.texts)
    suggestions = [
        [Suggestion(u.start, u.end, c) for u, c in zip(e.units, next(decided[k]), strict=True)]
        for k, e in numbered
    ]
    parts = Parts(proposer, first_pass, clozes[:CLOZES], context, second_pass, all_merges, merger)
    return parts, suggestions


def _pairs(memory: Memory) -> list[tuple[str, str]]:
    """The distinct pairs from which the character models learn."""
    pairs = dict.fromkeys(
        (plain(source), lookup_key(target))
        for source, targets in memory.items()
        if not is_protected(source)
        for target in targets
    )
    return [(s, t) for s, t in pairs if t and len(s) <= MAX_LENGTH and COPY not in s + t]


def _spellings(memory: Memory, alignments: dict[tuple[str, str], Chunks | None]) -> list[Spelling]:
    return [(pair[0], chunks) for pair in _pairs(memory) if (chunks := alignments[pair])]


def _shared(lexicon: Lexicon, memory: Memory, spellings: list[Spelling], language: str) -> Shared:
    pairs = [(source, target) for source, targets in memory.items() for target in targets]
    return Shared(
        lexicon,
        Alphabet.of(spellings, "".join(lexicon.common[:_ALPHABET_WORDS])),
        writes_sharp_s((target for _, target in pairs), language),
        any(target != cased_like(source, lookup_key(target)) for source, target in pairs),
    )


def _member(shared: Shared, fold: _Fold, seed: int, tick: Tick) -> Transducer:
    alphabet = shared.alphabet
    rewrites = [
        (alphabet.number(source), list(map(alphabet.classify, source, chunks)))
        for source, chunks in fold.spellings
    ]
    return train_transducer(rewrites, alphabet.sizes, seed, tick)


def _first_pass(
    training: Training,
    shared: Shared,
    folds: Sequence[_Fold],
    members: Sequence[Transducer],
    all_merges: Merges,
) -> tuple[Ranker, list[Shortlists], Ranker | None]:
    """The first ranker, each fold's shortlists, and the ranker of merges if the gold has any."""
    tick = training.ticker("Proposing candidates for held-out messages", 0.55, 0.63)
    proposers, proposals, lessons = [], [], []
    for k, fold in enumerate(folds):
        tick(k / FOLDS)
        vocabulary = Vocabulary(fold.memory, fold.spellings)
        proposers.append(Proposer(shared, vocabulary, Ensemble([members[k]])))
        gold = Memory.of(fold.held_out)
        tokens = (token for example in fold.held_out for token in example.tokens)
        proposals.append(proposers[k].propose(list(dict.fromkeys([*gold, *tokens]))))
        lessons.append(shortlists.lesson(proposals[k], describe(proposals[k], proposers[k]), gold))

    tick = training.ticker("Learning to rank candidates", 0.63, 0.66)
    ranker = train_ranker(lessons, shortlists.RECIPE, training.seed, tick)
    lists: list[Shortlists] = [
        shortlists.shorten(proposals[k], lesson.rows, ranker.scores(lesson.rows, k))
        for k, lesson in enumerate(lessons)
    ]
    if not all_merges.merged:
        return ranker, lists, None

    tick = training.ticker("Learning which tokens to merge", 0.66, 0.68)
    lessons = []
    for fold, proposer, listed in zip(folds, proposers, lists, strict=True):
        tick(0)
        messages = [[listed[token] for token in example.tokens] for example in fold.held_out]
        rows = Merges.learn(fold.rest).describe(messages, proposer)
        lessons.append(merges.lesson(fold.held_out, rows))
    return ranker, lists, train_ranker(lessons, merges.RECIPE, training.seed, tick)


def _second_pass(
    training: Training,
    folds: Sequence[_Fold],
    lists: Sequence[Shortlists],
    standard: Standard,
) -> tuple[list[Cloze], Ranker, list[Iterator[list[decisions.Candidates]]]]:
    """The cloze networks, the second ranker, and its decisions on each fold's messages."""
    messages = [
        [[listed[e.source(unit)] for unit in e.units] for e in fold.held_out]
        for fold, listed in zip(folds, lists, strict=True)
    ]
    readings = list(map(Readings, messages))
    clues = [Clues.of(r, standard.lexicon) for r in readings]
    right = [decisions.are_right(fold.held_out, messages[k]) for k, fold in enumerate(folds)]

    def cloze(blind_to: int, tick: Tick) -> Cloze:
        rest = [k for k in range(FOLDS) if k != blind_to]
        told, answers = Clues.joined([clues[k] for k in rest]), [right[k] for k in rest]
        seed = training.seed * FOLDS + blind_to
        return train_cloze(told, np.concatenate(answers), seed, tick, standard.cloze)

    clozes = training.in_parallel(
        [partial(cloze, k) for k in range(FOLDS)],
        training.ticker("Learning to read the context", 0.68, 0.88),
    )
    tick = training.ticker("Reading the context", 0.88, 0.9)
    lessons = []
    for k, fold in enumerate(folds):
        tick(k / FOLDS)
        judged, context = judge([clozes[k]], clues[k]), Context.learn(fold.rest, standard.texts)
        rows = describe_in_context(readings[k], judged, context, standard.lexicon)
        lessons.append(decisions.lesson(fold.held_out, messages[k], rows))

    tick = training.ticker("Learning to rank in context", 0.9, 0.97)
    ranker = train_ranker(lessons, decisions.RECIPE, training.seed, tick)
    calibrate(ranker, lessons)
    return (
        clozes,
        ranker,
        [
            iter(decisions.decide(messages[k], lesson.rows, ranker.scores(lesson.rows, k)))
            for k, lesson in enumerate(lessons)
        ],
    )
