"""Finds runs of tokens that belong in one unit, such as `morge sport` for *Morgensport*."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.core.tokenizer import is_protected
from engine.core.units import Example, lookup_key
from engine.folder import to_json
from engine.hybrid.hashing import hash_strings, lengths_of
from engine.hybrid.lexicon import folded_hashes
from engine.hybrid.proposer import MAX_LENGTH, Proposer
from engine.hybrid.ranker import Lesson, Recipe
from engine.hybrid.rows import Rows
from engine.hybrid.shortlists import Shortlist
from engine.hybrid.spelling import skeletons

RECIPE = Recipe(layers=(32, 16), epochs=6, batch=512, peak_rate=1e-2)
PRIOR = -6.0
MAX_TOKENS = 6

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Merges:
    """The gold's merged sources in lower case: how often each was merged, and how often not."""

    merged: Counter[str]
    apart: Counter[str]

    @classmethod
    def learn(cls, examples: Sequence[Example]) -> Self:
        merged = Counter(
            lookup_key(example.source(unit))
            for example in examples
            for unit in example.units
            if unit.end - unit.start > 1
        )
        merges = cls(merged, Counter())
        for example in examples if merged else ():
            units = {(unit.start, unit.end) for unit in example.units}
            known = merges.known_runs(example.tokens)
            merges.apart.update(text for span, text in known.items() if span not in units)
        return merges

    def known_runs(self, tokens: Sequence[str]) -> dict[Span, str]:
        keys = [lookup_key(token) for token in tokens]
        return {
            (start, end): text
            for start in range(len(keys))
            for end in range(start + 2, min(start + MAX_TOKENS, len(keys)) + 1)
            if (text := " ".join(keys[start:end])) in self.merged
        }

    def share(self, text: str) -> float:
        return self.merged[text] / (self.merged[text] + self.apart[text] + 0.5)

    def describe(self, messages: Sequence[Sequence[Shortlist]], proposer: Proposer) -> Rows:
        """One row, a group of its own, for each token but a message's last and the one after."""
        left = [s for message in messages for s in message[:-1]]
        right = [s for message in messages for s in message[1:]]
        columns = [*self._pair(left, right, proposer)]
        for side, lists in enumerate((left, right)):
            columns += self._side(lists, -side, proposer)
        return Rows.of(np.ones(len(left), np.int64), np.full(len(left), PRIOR), columns)

    def _pair(
        self, left: list[Shortlist], right: list[Shortlist], proposer: Proposer
    ) -> list[np.ndarray]:
        vocabulary, lexicon = proposer.vocabulary, proposer.shared.lexicon
        pairs = list(zip(left, right, strict=True))
        texts = [lookup_key(f"{a.source} {b.source}") for a, b in pairs]
        columns = [
            np.log1p([counts[text] for text in texts]) for counts in (self.merged, self.apart)
        ]
        seen = [vocabulary.by_skeleton.get(skeleton) for skeleton in skeletons(texts)]
        columns.append(np.log1p([forms.total() if forms else 0 for forms in seen]))
        for joined in (
            [text.replace(" ", "") for text in texts],
            [lookup_key(a.targets[0] + b.targets[0]) for a, b in pairs],
            [lookup_key(a.source + b.targets[0]) for a, b in pairs],
        ):
            hashes = folded_hashes(joined)
            columns += [
                lexicon.frequency[hashes] / 100,
                np.maximum(lexicon.lower[hashes], lexicon.capital[hashes]) / 200,
                np.log1p(lexicon.supplied[hashes]),
                np.log1p([vocabulary.words.get(word, 0) for word in joined]),
            ]
        return columns

    def _side(self, lists: list[Shortlist], edge: int, proposer: Proposer) -> list[np.ndarray]:
        """How the first (`edge` 0) or last (-1) token of a pair behaves, in merges and alone."""
        vocabulary, lexicon = proposer.vocabulary, proposer.shared.lexicon
        distinct = {s.source: s for s in lists}
        numbers = {source: number for number, source in enumerate(distinct)}
        keys = [lookup_key(source) for source in distinct]
        forms = [lookup_key(s.targets[0]) for s in distinct.values()]

        by_key: Counter[str] = Counter()
        for text, count in self.merged.items():
            by_key[text.split(" ")[edge]] += count
        by_form: Counter[str] = Counter()
        for text, count in self.merged.items():
            form = vocabulary.usual_form.get(text, "")
            by_form.update({(form[-n:] if edge else form[:n]): count for n in range(2, len(form))})
        columns = []
        for texts, merged, alone in (
            (keys, by_key, vocabulary.key_counts),
            (forms, by_form, vocabulary.words),
        ):
            inside, outside = (np.array([n[text] for text in texts]) for n in (merged, alone))
            columns += [np.log1p(inside), np.log1p(outside), inside / (inside + outside + 0.5)]
        hashes = hash_strings([form.casefold() for form in forms])
        columns += [
            lexicon.frequency[hashes] / 100,
            lexicon.lower[hashes] / 200,
            lexicon.capital[hashes] / 200,
            np.log1p(lengths_of(keys).clip(max=MAX_LENGTH)),
            np.array([s.scores[0] for s in distinct.values()]).clip(-5, 8),
            np.array([s.copied for s in distinct.values()]),
            np.array([source[:1].isupper() for source in distinct]),
            np.array([source.isalpha() for source in distinct]),
        ]
        which = np.array([numbers[s.source] for s in lists], np.int64)
        return [column[which] for column in columns]

    def likely(
        self, tokens: Sequence[str], pair_probabilities: Sequence[float]
    ) -> dict[Span, float]:
        """The runs that are more likely merged than not, without overlaps."""
        spans = {
            (start, start + 2): probability
            for start, probability in enumerate(pair_probabilities)
            if probability > 0.5 and not any(map(is_protected, tokens[start : start + 2]))
        }
        for span, text in self.known_runs(tokens).items():
            spans[span] = max(spans.get(span, 0), self.share(text))
        chosen: dict[Span, float] = {}
        for (start, end), probability in sorted(spans.items(), key=lambda item: -item[1]):
            if probability > 0.5 and all(end <= a or b <= start for a, b in chosen):
                chosen[start, end] = probability
        return chosen

    def to_bytes(self) -> bytes:
        return to_json([self.merged, self.apart])

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        merged, apart = (
            Counter({k: abs(int(n)) for k, n in c.items()}) for c in json.loads(content)
        )
        return cls(merged, apart)


def lesson(examples: Sequence[Example], rows: Rows) -> Lesson:
    right = []
    for example in examples:
        starts = {unit.start for unit in example.units if unit.end - unit.start == 2}
        right += [start in starts for start in range(len(example.tokens) - 1)]
    return Lesson(rows, np.array(right), np.ones(len(right)))
