"""Describes a source's candidates by everything but their context."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from engine.core.units import lookup_key
from engine.hybrid.hashing import hash_strings, lengths_of
from engine.hybrid.lexicon import CAPITAL, LOWER, SHARP_S
from engine.hybrid.proposer import Proposal, Proposer
from engine.hybrid.ranker import Rows, behind_best
from engine.hybrid.search import Rewriting
from engine.hybrid.spelling import Case, case_of, skeleton
from engine.lm.arpa import escape

Columns = Iterator[np.ndarray]

_NOT_FOUND = Rewriting("", -1e3, -1e3)


def _column(values: Iterable[float]) -> np.ndarray:
    return np.fromiter(values, np.float32)


class _Candidates:
    """The proposals' candidates in one flat list, with what several features need."""

    def __init__(self, proposals: Sequence[Proposal]) -> None:
        self.proposals = proposals
        self.sizes = lengths_of([p.targets for p in proposals])
        self.owners = [p for p in proposals for _ in p.targets]
        self.targets = [target for p in proposals for target in p.targets]
        self.forms = [lookup_key(target) for target in self.targets]
        self.keys = [lookup_key(p.source) for p in proposals]
        self.same_form = _column(map(str.__eq__, self.forms, self.spread(self.keys)))
        self.identical = _column(t == p.source for p in proposals for t in p.targets)
        self.case = _column(map(case_of, self.targets))

    def spread(self, per_source: Sequence[object] | np.ndarray) -> np.ndarray:
        kind = None if isinstance(per_source, np.ndarray) else object
        return np.repeat(np.array(per_source, kind), self.sizes)

    def compared(self, values: np.ndarray) -> Columns:
        """The values, and how far each is behind the best candidate's."""
        yield values
        yield behind_best(values, self.sizes)

    def at_source(self, values: np.ndarray) -> np.ndarray:
        """For each candidate, the value of the candidate that leaves the source as it is."""
        return self.spread(values[self.identical > 0])


def describe(proposals: Sequence[Proposal], proposer: Proposer) -> Rows:
    c = _Candidates(proposals)
    memory, memory_prior = _memory(c)
    search, search_prior = _search(c)
    words, words_prior = _words(c, proposer)
    prior = memory_prior + search_prior + words_prior
    prior += _column(map(case_of, c.spread([p.source for p in proposals]))) == c.case
    columns = [*memory, *search, *words, *_shape(c), *_spelling(c, proposer), *c.compared(prior)]
    return Rows.of(c.sizes, prior, columns)


def _memory(c: _Candidates) -> tuple[list[np.ndarray], np.ndarray]:
    columns, prior = [], np.zeros(len(c.targets))
    for name, texts, trust in (
        ("exact", c.targets, 5),
        ("any_case", c.forms, 5),
        ("similar", c.forms, 1),
    ):
        memories = [getattr(p, name) for p in c.proposals]
        count = _column(m.get(text, 0) for m, text in zip(c.spread(memories), texts, strict=True))
        total = c.spread(_column(sum(m.values()) for m in memories))
        share = count / (total + 0.5)
        columns += [np.log1p(count), np.log1p(total), share, count > 0, total > 0]
        columns.append(np.log((count + 0.1) / (total + 0.1)))
        prior += trust * share
    return columns, prior


def _search(c: _Candidates) -> tuple[list[np.ndarray], np.ndarray]:
    found = [p.rewritings.get(form, _NOT_FOUND) for p, form in zip(c.owners, c.forms, strict=True)]
    neural, joint = _column(r.neural for r in found), _column(r.joint for r in found)
    present = neural > _NOT_FOUND.neural
    length = c.spread(lengths_of(c.keys) + 1)
    both = behind_best((neural + joint) / 2, c.sizes).clip(-14)
    columns = [present, c.spread(_column(bool(p.rewritings) for p in c.proposals)), both, both == 0]
    for score in (neural, joint):
        behind = behind_best(score, c.sizes).clip(-16)
        columns += [behind, np.exp(behind), (score / length).clip(-8)]
    return [*columns, neural.clip(-20), np.exp(neural)], 0.6 * both


def _words(c: _Candidates, proposer: Proposer) -> tuple[list[np.ndarray], np.ndarray]:
    """How well known a candidate's words are; one of several words is as good as its worst."""
    lexicon = proposer.shared.lexicon
    split = [target.split() or [""] for target in c.targets]
    counts = lengths_of(split)
    words = [word for parts in split for word in parts]
    forms = [lookup_key(word) for word in words]
    hashes = hash_strings([form.casefold() for form in forms])

    def worst(values: np.ndarray) -> np.ndarray:
        return np.minimum.reduceat(values, counts.cumsum() - counts).astype(np.float32)

    ways = lexicon.dictionary[hashes]
    capital = _column(word[:1].isupper() for word in words) > 0
    sharp_s = _column("ß" in form for form in forms) > 0
    in_gold = _column(proposer.words.get(form, 0) for form in forms)
    cased_in_gold = _column(proposer.cased_words.get(word, 0) for word in words)
    zipf = worst(lexicon.frequency[hashes] / 100)
    listed = worst(ways > 0)
    supplied = worst(np.log1p(lexicon.supplied[hashes]))
    gold = worst(np.log1p(in_gold))
    known = (zipf > 0) | (listed > 0) | (supplied > 0) | (gold > 0)

    columns = [np.minimum(counts, 4), counts > 1, known, zipf > 0, gold > 0]
    for values in (zipf, listed, supplied, gold):
        columns += [*c.compared(values), c.at_source(values)]
    english = worst(lexicon.english[hashes] / 100)
    columns += [
        english,
        c.at_source(english),
        worst((ways & LOWER) > 0),
        worst((ways & CAPITAL) > 0),
        worst((ways & np.where(capital, CAPITAL, LOWER)) > 0),
        worst(sharp_s == ((ways & SHARP_S) > 0)),
        worst(~sharp_s),
        worst(np.log((cased_in_gold + 0.2) / (in_gold + 0.4))),
        np.log1p(_column(proposer.variants.get(form, 0) for form in c.forms)),
    ]
    prior = (
        1.5 * known + 0.5 * np.maximum(zipf, 3.0 * (gold > 0)) + 0.5 * listed - 2.0 * (counts - 1)
    )
    return columns, prior - 1


def _shape(c: _Candidates) -> Columns:
    keys = c.spread(c.keys).tolist()
    length, source_length = lengths_of(c.forms), lengths_of(keys)
    distance = process.cpdist(keys, c.forms, scorer=Levenshtein.distance, score_cutoff=12)
    source_case = c.at_source(c.case)
    yield from (c.identical, c.same_form, length == 0, np.log1p(source_length))
    yield from (distance, distance / (source_length + 1), (length - source_length).clip(-8, 8))
    for scorer in (Prefix.similarity, Postfix.similarity):
        shared = process.cpdist(keys, c.forms, scorer=scorer)
        yield from (shared == 0, shared == source_length)
    skeletons = c.spread([skeleton(key) for key in c.keys])
    yield _column(map(str.__eq__, map(skeleton, c.forms), skeletons))
    yield c.spread(_column(key.isalpha() for key in c.keys))
    yield c.spread(_column(" " in key for key in c.keys))
    yield c.case == source_case
    for case in (Case.CAPITALIZED, Case.UPPER, Case.MIXED):
        yield from (c.case == case, source_case == case)


def _spelling(c: _Candidates, proposer: Proposer) -> Columns:
    length = lengths_of(c.forms) + 1
    folded = [form.casefold() for form in c.forms]
    for model, forms in ((proposer.spelling, c.forms), (proposer.shared.lexicon.spelling, folded)):
        lines = (" ".join(form if form.isalnum() else map(escape, form)) for form in forms)
        score = model.score_lines(lines, whole=True)
        yield score / length
        yield behind_best(score, c.sizes).clip(-30)
