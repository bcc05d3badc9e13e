"""Describes a source's candidates by everything but their context.

To add a feature, yield one more named column from one of the groups; models must be retrained.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from engine.core.units import lookup_key
from engine.hybrid.guesses import GUESSERS
from engine.hybrid.hashing import hash_prefixes, hash_strings, lengths_of, powers, ranks_within
from engine.hybrid.lexicon import Lexicon
from engine.hybrid.proposer import MAX_LENGTH, Proposal, Proposer
from engine.hybrid.ranker import Rows, behind_best
from engine.hybrid.search import Rewriting
from engine.hybrid.spelling import Case, case_of, skeletons
from engine.hybrid.vocabulary import Vocabulary
from engine.lm.arpa import escape

Columns = Iterator[tuple[str, np.ndarray]]

PRIOR = {
    "exact_share": 3,
    "any_case_share": 1,
    "similar_share": 2.5,
    "search_behind": 0.2,
    "neural_probability": 1.5,
    "from_rewriting": -0.4,
    "edits_surprise": -0.1,
    "no_shared_suffix": -0.6,
    "growth": 0.6,
    "same_form": 0.7,
    "same_case": 2,
    "several_words": -1.6,
    "known": 1.7,
    "listed": 1.2,
    "zipf": 1,
    "has_zipf": -2.2,
    "source_zipf": -0.25,
    "source_length": 2.5,
    "lexicon_spelling": 0.4,
}
"""The rankers learn to correct this weighted sum, which carries them while gold is scarce."""
PRIOR_BIAS = -8.0
REMEMBERED_LEAD = 0.5

_NOT_FOUND = Rewriting("", -1e3, -1e3)
_MIN_PART = 3


def _column(values: Iterable[float]) -> np.ndarray:
    return np.fromiter(values, np.float32)


class _Candidates:
    """The proposals' candidates in one flat list, with what several groups of features need."""

    def __init__(self, proposals: Sequence[Proposal]) -> None:
        self.proposals = proposals
        self.sizes = lengths_of([p.targets for p in proposals])
        self.owners = [p for p in proposals for _ in p.targets]
        self.targets = [target[: 2 * MAX_LENGTH] for p in proposals for target in p.targets]
        self.forms = [lookup_key(target) for target in self.targets]
        self.keys = self.repeated([p.key[: 2 * MAX_LENGTH] for p in proposals])
        self.identical = np.array([t == p.source for p in proposals for t in p.targets])

    def repeated(self, per_source: Sequence[Any]) -> list[Any]:
        return np.repeat(np.fromiter(per_source, object), self.sizes).tolist()

    def spread(self, per_source: Iterable[float]) -> np.ndarray:
        return np.repeat(_column(per_source), self.sizes)

    def at_source(self, values: np.ndarray) -> np.ndarray:
        """For each candidate, the value of the candidate that leaves the source as it is."""
        return np.repeat(values[self.identical], self.sizes)


def describe(proposals: Sequence[Proposal], proposer: Proposer) -> Rows:
    c, vocabulary, lexicon = _Candidates(proposals), proposer.vocabulary, proposer.shared.lexicon
    columns = dict(
        (
            *_memory(c),
            *_search(c),
            *_edits(c, vocabulary),
            *_case(c),
            *_words(c, vocabulary, lexicon),
            *_spelling(c, vocabulary, lexicon),
        )
    )
    prior = np.sum([weight * columns[name] for name, weight in PRIOR.items()], 0) + PRIOR_BIAS
    # However odd a remembered form looks, it starts out ahead if the gold mostly chose it.
    behind = behind_best(prior, c.sizes)
    prior += np.where((columns["exact_share"] > 0.5) & (behind < 0), REMEMBERED_LEAD - behind, 0)
    return Rows.of(c.sizes, prior, [*columns.values(), prior, behind_best(prior, c.sizes)])


def _memory(c: _Candidates) -> Columns:
    for name, texts in (("exact", c.targets), ("any_case", c.forms), ("similar", c.forms)):
        memories = [getattr(p, name) for p in c.proposals]
        count = _column(map(dict.get, c.repeated(memories), texts, [0] * len(texts)))
        total = c.spread(sum(memory.values()) for memory in memories)
        yield f"{name}_count", np.log1p(count)
        yield f"{name}_total", np.log1p(total)
        yield f"{name}_share", count / (total + 0.5)
        yield f"{name}_log_share", np.log((count + 0.1) / (total + 0.1))
        yield f"{name}_has", count > 0
        yield f"{name}_seen", total > 0


def _search(c: _Candidates) -> Columns:
    found = [p.rewritings.get(form, _NOT_FOUND) for p, form in zip(c.owners, c.forms, strict=True)]
    neural, joint = _column([r.neural for r in found]), _column([r.joint for r in found])
    length = lengths_of(c.keys) + 1
    both = behind_best((neural + joint) / 2, c.sizes).clip(-12)
    yield "searched", c.spread(bool(p.rewritings) for p in c.proposals)
    yield "found", neural > _NOT_FOUND.neural
    yield "search_behind", both
    yield "search_best", both == 0
    yield "neural", neural.clip(-20)
    yield "neural_probability", np.exp(neural)
    for name, score in (("neural", neural), ("joint", joint)):
        behind = behind_best(score, c.sizes).clip(-16)
        yield f"{name}_behind", behind
        yield f"{name}_odds", np.exp(behind)
        yield f"{name}_per_character", (score / length).clip(-8)
    bits = np.array([p.guesses.get(form, 0) for p, form in zip(c.owners, c.forms, strict=True)])
    for bit, name in enumerate(GUESSERS):
        yield name, bits >> bit & 1


def _edits(c: _Candidates, vocabulary: Vocabulary) -> Columns:
    def distances(others: list[str], forms: list[str]) -> np.ndarray:
        return process.cpdist(others, forms, scorer=Levenshtein.distance, score_cutoff=9)

    length, source_length = lengths_of(c.forms), lengths_of(c.keys)
    distance = distances(c.keys, c.forms)
    bare = distances(c.repeated(skeletons([p.key for p in c.proposals])), skeletons(c.forms))
    yield "identical", c.identical
    yield "same_form", distance == 0
    yield "distance", distance
    yield "relative_distance", distance / (source_length + 1)
    yield "skeleton_distance", bare
    yield "same_skeleton", bare == 0
    yield "from_rewriting", distances(c.repeated([p.best_rewriting for p in c.proposals]), c.forms)
    yield "empty", length == 0
    yield "source_length", np.log1p(source_length)
    yield "growth", (length - source_length).clip(-8, 8)
    yield "source_is_letters", c.spread(p.key.isalpha() for p in c.proposals)
    yield "source_is_merged", c.spread(" " in p.key for p in c.proposals)
    for name, scorer in (("prefix", Prefix.similarity), ("suffix", Postfix.similarity)):
        shared = process.cpdist(c.keys, c.forms, scorer=scorer)
        yield f"no_shared_{name}", shared == 0
        yield f"source_is_{name}", shared == source_length
    yield from vocabulary.letter_edits.costs(c.keys, c.forms)


def _case(c: _Candidates) -> Columns:
    case = _column([t != f and case_of(t) for t, f in zip(c.targets, c.forms, strict=True)])
    source_case = c.at_source(case)
    yield "same_case", case == source_case
    for kind in (Case.CAPITALIZED, Case.UPPER, Case.MIXED):
        yield kind.name, case == kind
        yield f"source_{kind.name}", source_case == kind


def _words(c: _Candidates, vocabulary: Vocabulary, lexicon: Lexicon) -> Columns:
    """How well known a candidate's words are; one of several words is as good as its worst."""
    split = [target.split() or [""] for target in c.targets]
    counts = lengths_of(split)
    words = [word for parts in split for word in parts]
    forms = [word for form in c.forms for word in form.split() or [""]]
    folded = [form.casefold() for form in forms]
    hashes = hash_strings(folded)

    def worst(values: np.ndarray) -> np.ndarray:
        return np.minimum.reduceat(values.astype(np.float32), counts.cumsum() - counts)

    lower, capital = lexicon.lower[hashes] / 200, lexicon.capital[hashes] / 200
    has_capital = np.array([word[:1].isupper() for word in words])
    has_sharp_s = np.array(["ß" in form for form in forms])
    in_gold = _column([vocabulary.words.get(form, 0) for form in forms])
    cased_in_gold = _column([vocabulary.cased_words.get(word, 0) for word in words])
    evidence = {
        "zipf": lexicon.frequency[hashes] / 100,
        "lemma_zipf": np.maximum(lower, capital),
        "supplied": np.log1p(lexicon.supplied[hashes]),
        "gold": np.log1p(in_gold),
    }
    for name, values in evidence.items():
        yield name, worst(values)
        yield f"has_{name}", worst(values > 0)
        yield f"{name}_behind", behind_best(worst(values), c.sizes)
        yield f"source_{name}", c.at_source(worst(values))
    known = np.any(list(evidence.values()), 0)
    listed = lower + capital + evidence["supplied"] + in_gold > 0
    english = worst(lexicon.english[hashes] / 100)
    yield "known", worst(known)
    yield "listed", worst(listed)
    yield "words", np.minimum(counts, 4)
    yield "several_words", counts > 1
    yield "english", english
    yield "source_english", c.at_source(english)
    yield "listed_lower", worst(lower > 0)
    yield "listed_capital", worst(capital > 0)
    yield "case_fits", worst(np.where(has_capital, 1, -1) * (capital - lower))
    yield "case_fits_gold", worst(np.log((cased_in_gold + 0.2) / (in_gold + 0.4)))
    yield "has_sharp_s", 1 - worst(~has_sharp_s)
    yield "sharp_s_fits", worst(has_sharp_s == (lexicon.sharp_s[hashes] > 0))
    yield "variants", np.log1p(_column([vocabulary.variants.get(form, 0) for form in c.forms]))

    unlisted = np.flatnonzero(~listed)
    compound, noun = np.zeros((2, len(words)))
    compound[unlisted], noun[unlisted] = _compounds([folded[i] for i in unlisted], lexicon)
    yield "compound", worst(compound)
    yield "compound_case_fits", worst(np.where(has_capital, noun, -noun))


def _compounds(words: list[str], lexicon: Lexicon) -> tuple[np.ndarray, np.ndarray]:
    """How plausible each word is as two known ones, and whether the second takes a capital."""
    lengths = lengths_of(words)
    word, first_length = np.repeat(np.arange(len(words)), lengths), ranks_within(lengths) + 1
    last_length = lengths[word] - first_length
    cuts = np.flatnonzero((first_length >= _MIN_PART) & (last_length > _MIN_PART))
    first = hash_prefixes(words)[cuts]
    last = hash_strings(words)[word[cuts]] - first * powers(last_length[cuts])
    last_zipf = lexicon.frequency[last]
    cuts, first, last, last_zipf = (v[last_zipf > 0] for v in (cuts, first, last, last_zipf))
    # Short strings are words by accident, so a part must be the more frequent the shorter it is.
    score = np.minimum(
        lexicon.frequency[first] / 100 + np.minimum(first_length[cuts], 6) - 6,
        last_zipf / 100 + np.minimum(last_length[cuts], 6) - 6,
    )
    best, noun = np.zeros((2, len(words)))
    np.maximum.at(best, word[cuts], score)
    chosen = score == best[word[cuts]]
    noun[word[cuts][chosen]] = (lexicon.capital[last[chosen]] - lexicon.lower[last[chosen]]) / 200
    return best, noun


def _spelling(c: _Candidates, vocabulary: Vocabulary, lexicon: Lexicon) -> Columns:
    length = lengths_of(c.forms) + 1
    lines = [" ".join(form if form.isalnum() else map(escape, form)) for form in c.forms]
    for name, score in (
        ("gold", vocabulary.spelling.score_lines(lines, whole=True)),
        (
            "lexicon",
            lexicon.spelling.score_lines((x.replace("ß", "s s") for x in lines), whole=True),
        ),
    ):
        yield f"{name}_spelling", score / length
        yield f"{name}_spelling_behind", behind_best(score, c.sizes).clip(-30)
