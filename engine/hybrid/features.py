"""Describes a source's candidates by everything but their context.

To add a feature, yield one more named column from one of the groups; models must be retrained.
"""

from collections.abc import Sequence

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from engine.hybrid.guesses import GUESSERS
from engine.hybrid.hashing import lengths_of
from engine.hybrid.listing import Columns, Listing, column
from engine.hybrid.proposer import Proposal, Proposer
from engine.hybrid.rows import Rows, behind_best
from engine.hybrid.search import Rewriting
from engine.hybrid.spelling import Case, case_of, diacritics, skeletons
from engine.hybrid.vocabulary import Vocabulary
from engine.hybrid.word_features import spelling_features, word_features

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


def describe(proposals: Sequence[Proposal], proposer: Proposer) -> Rows:
    c, vocabulary, lexicon = Listing(proposals), proposer.vocabulary, proposer.shared.lexicon
    columns = dict(
        (
            *_memory(c),
            *_search(c),
            *_edits(c, vocabulary),
            *_analogy(c),
            *_case(c),
            *word_features(c, vocabulary, lexicon),
            *spelling_features(c, vocabulary, lexicon),
        )
    )
    prior = np.sum([weight * columns[name] for name, weight in PRIOR.items()], 0) + PRIOR_BIAS
    # However odd a remembered form looks, it starts out ahead if the gold mostly chose it.
    behind = behind_best(prior, c.sizes)
    prior += np.where((columns["exact_share"] > 0.5) & (behind < 0), REMEMBERED_LEAD - behind, 0)
    return Rows.of(c.sizes, prior, [*columns.values(), prior, behind_best(prior, c.sizes)])


def _memory(c: Listing) -> Columns:
    for name, texts in (("exact", c.targets), ("any_case", c.forms), ("similar", c.forms)):
        memories = [getattr(p, name) for p in c.proposals]
        count = column(map(dict.get, c.repeated(memories), texts, [0] * len(texts)))
        total = c.spread(sum(memory.values()) for memory in memories)
        yield f"{name}_count", np.log1p(count)
        yield f"{name}_total", np.log1p(total)
        yield f"{name}_share", count / (total + 0.5)
        yield f"{name}_log_share", np.log((count + 0.1) / (total + 0.1))
        yield f"{name}_has", count > 0
        yield f"{name}_seen", total > 0
    # The share of targets seen once estimates how often a new one is yet to come.
    once = c.spread(list(p.any_case.values()).count(1) for p in c.proposals)
    yield "novelty", np.log((once + 0.3) / (c.spread(p.any_case.total() for p in c.proposals) + 1))


def _search(c: Listing) -> Columns:
    found = [p.rewritings.get(form, _NOT_FOUND) for p, form in zip(c.owners, c.forms, strict=True)]
    neural, joint = column([r.neural for r in found]), column([r.joint for r in found])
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


def _edits(c: Listing, vocabulary: Vocabulary) -> Columns:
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
    marks = column(map(diacritics, c.forms))
    yield "added_diacritics", (marks - c.at_source(marks)).clip(-2, 2)
    yield "source_diacritics", c.at_source(marks) > 0
    yield "source_is_letters", c.spread(p.key.isalpha() for p in c.proposals)
    yield "source_is_merged", c.spread(" " in p.key for p in c.proposals)
    for name, scorer in (("prefix", Prefix.similarity), ("suffix", Postfix.similarity)):
        shared = process.cpdist(c.keys, c.forms, scorer=scorer)
        yield f"no_shared_{name}", shared == 0
        yield f"source_is_{name}", shared == source_length
    yield from vocabulary.letter_edits.costs(c.keys, c.forms)


def _analogy(c: Listing) -> Columns:
    """How much of the source other words share, and how far the candidate departs from theirs."""
    for end, scorer in (("head", Prefix.similarity), ("tail", Postfix.similarity)):
        chunks = [getattr(p.analogy, end) for p in c.proposals]
        known, expected = c.spread(map(len, chunks)), c.repeated(list(map("".join, chunks)))
        departure = lengths_of(expected) - process.cpdist(expected, c.forms, scorer=scorer)
        yield f"{end}_known", known.clip(max=12)
        yield f"{end}_unknown", (lengths_of(c.keys) - known).clip(0, 8)
        yield f"{end}_departure", departure.clip(max=8)
        yield f"{end}_followed", (departure == 0) * known.clip(max=12)


def _case(c: Listing) -> Columns:
    case = column([t != f and case_of(t) for t, f in zip(c.targets, c.forms, strict=True)])
    source_case = c.at_source(case)
    yield "same_case", case == source_case
    for kind in (Case.CAPITALIZED, Case.UPPER, Case.MIXED):
        yield kind.name, case == kind
        yield f"source_{kind.name}", source_case == kind
