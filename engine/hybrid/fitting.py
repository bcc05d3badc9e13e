"""Trains the hybrid by cross-fitting: the rankers learn from each fold as the others describe it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from engine.alignment import align
from engine.core.suggestions import Suggestion
from engine.core.tokenizer import is_protected
from engine.core.units import Example, lookup_key
from engine.folds import FOLDS, fold_numbers
from engine.hybrid import context, decisions, languages, shortlists
from engine.hybrid.context import WORD_ORDER, Context
from engine.hybrid.edits import COPY, Alphabet, Spelling
from engine.hybrid.features import describe
from engine.hybrid.lexicon import Lexicon
from engine.hybrid.proposer import MAX_LENGTH, Proposer, Shared
from engine.hybrid.ranker import Ranker, train_ranker
from engine.hybrid.spelling import cased_like, plain
from engine.lm.model import LanguageModel
from engine.memory import Memory
from engine.neural.ensemble import Ensemble
from engine.neural.transducer import Transducer, train_transducer
from engine.texts import is_word_list, read_text
from engine.training import Training


# Keeps a fold of a tiny gold from being empty. It is always copied, so nothing learns from it.
_FILLER = Example.from_pairs((COPY, COPY))


@dataclass(frozen=True, slots=True)
class Parts:
    proposer: Proposer
    context: Context
    first_pass: Ranker
    second_pass: Ranker


def fit_parts(training: Training) -> tuple[Parts, list[list[Suggestion]]]:
    """The trained parts, and what they say of each example without having seen it."""
    examples, seed = training.examples, training.seed
    numbers = fold_numbers(examples)
    folds = [[e for e, n in zip(examples, numbers) if n == k] + [_FILLER] for k in range(FOLDS)]
    rests = [[e for e, n in zip(examples, numbers) if n != k] for k in range(FOLDS)]

    training.report(0.0, "Reading the lexicons")
    lexicon, texts = _standard_language(training)
    memory = Memory.of(examples)
    pairs = _pairs(memory)
    aligned = align(pairs, training.ticker("Aligning characters", 0.03, 0.05))
    chunks = {pair: found for pair, found in zip(pairs, aligned, strict=True) if found}

    def spellings(memory: Memory) -> list[Spelling]:
        return [(pair[0], chunks[pair]) for pair in _pairs(memory) if pair in chunks]

    alphabet = Alphabet.of(spellings(memory), "".join(lexicon.common[:5000]))
    shared = Shared(
        lexicon, alphabet, _writes_sharp_s(memory, training.language), _changes_case(memory)
    )
    memories = [Memory.of(rest) for rest in rests]

    def member(k, tick) -> Transducer:
        rewrites = [
            (alphabet.number(source), list(map(alphabet.classify, source, found)))
            for source, found in spellings(memories[k])
        ]
        return train_transducer(rewrites, alphabet.sizes, seed * FOLDS + k, tick)

    members = training.in_parallel(
        [partial(member, k) for k in range(FOLDS)],
        training.ticker("Training the encoder-decoders", 0.05, 0.65),
    )

    tick = training.ticker("Proposing candidates for held-out messages", 0.65, 0.78)
    proposals, lessons = [], []
    for k in range(FOLDS):
        tick(k / FOLDS)
        proposer = Proposer(shared, memories[k], spellings(memories[k]), Ensemble([members[k]]))
        gold = Memory.of(folds[k])
        proposals.append(proposer.propose(list(gold)))
        lessons.append(shortlists.lesson(proposals[k], describe(proposals[k], proposer), gold))
    first = train_ranker(
        lessons, shortlists.RECIPE, seed, training.ticker("Learning to rank", 0.78, 0.83)
    )

    tick = training.ticker("Reading the context", 0.83, 0.87)
    listed, second_lessons = [], []
    for k in range(FOLDS):
        lists = shortlists.shorten(proposals[k], lessons[k].rows, first.scores(lessons[k].rows, k))
        listed.append([[lists[e.source(u)] for u in e.units] for e in folds[k]])
        rows = Context.learn(rests[k], texts).describe(listed[k])
        second_lessons.append(decisions.lesson(folds[k], listed[k], rows))
    second = train_ranker(
        second_lessons,
        context.RECIPE,
        seed,
        training.ticker("Learning to rank in context", 0.87, 0.97),
    )
    decided = [
        iter(decisions.decide(listed[k], l.rows, second.scores(l.rows, k)))
        for k, l in enumerate(second_lessons)
    ]
    held_out = [
        [Suggestion(u.start, u.end, c) for u, c in zip(e.units, next(decided[k]), strict=True)]
        for e, k in zip(examples, numbers, strict=True)
    ]
    proposer = Proposer(shared, memory, spellings(memory), Ensemble(members))
    return Parts(proposer, Context.learn(examples, texts), first, second), held_out


def _standard_language(training: Training) -> tuple[Lexicon, list[LanguageModel]]:
    supplied: Counter[str] = Counter()
    models = []
    for path in training.texts:
        lines = read_text(path)
        supplied.update(lookup_key(token) for line in lines for token in line)
        if not is_word_list(lines):
            models.append(LanguageModel.estimate((map(str.casefold, s) for s in lines), WORD_ORDER))
    return Lexicon.build(languages.standard_language(training.language), supplied), models


def _pairs(memory: Memory) -> list[tuple[str, str]]:
    """The distinct pairs from which the character models learn."""
    pairs = dict.fromkeys(
        (plain(source), lookup_key(target))
        for source, targets in memory.items()
        if not is_protected(source)
        for target in targets
    )
    return [(s, t) for s, t in pairs if t and len(s) <= MAX_LENGTH and COPY not in s + t]


def _writes_sharp_s(memory: Memory, language: str) -> bool:
    targets = {target for targets in memory.values() for target in targets}
    if any("ß" in target for target in targets):
        return True
    return not languages.is_swiss(language) and sum("ss" in target for target in targets) < 10


def _changes_case(memory: Memory) -> bool:
    return any(
        target != cased_like(source, lookup_key(target))
        for source, targets in memory.items()
        for target in targets
    )
