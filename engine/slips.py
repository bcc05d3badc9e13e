"""Ranks the gold that a cross-fitted model contradicts by how likely it is a slip.

Confidence alone is a poor guide: most confident contradictions are another inflection of the
right word, and many slips are on words of which the model is unsure. So each kind of slip has a
small logistic model of its own, and a unit's odds are the sum of theirs.
"""

import functools
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import OSA, Indel

from engine.core.suggestions import Suggestion
from engine.core.units import Example
from engine.hybrid.spelling import skeleton
from engine.hybrid.word_lists import frequencies
from engine.languages import standard_language
from engine.memory import Memory

ORIGINAL_LEFT = "original left"
# `./run bench slips --weights` fits these. They are the same for every corpus.
WEIGHTS: dict[str, dict[str, float]] = {
    "typo": {
        "bias": -11.59,
        "surprise": 0.71,
        "rarity": 0.39,
        "near_word": 0.66,
        "near_candidate": 1.14,
        "less_common": 0.41,
        "detour": 0.31,
    },
    ORIGINAL_LEFT: {
        "bias": -8.7,
        "surprise": 0.72,
        "rarity": 0.33,
        "confidence": 0.13,
        "unknown": 0.73,
        "less_common": 0.26,
        "length": 0.77,
    },
    "another reading": {
        "bias": -10.24,
        "surprise": 0.47,
        "rarity": 0.46,
        "confidence": 0.35,
        "new": -5.1,
        "proposed": 1.81,
    },
    "another word": {
        "bias": -13.32,
        "surprise": 0.55,
        "rarity": 0.46,
        "unknown": -3.97,
        "unlike": 5.05,
        "unlike_letters": 1.32,
    },
}
ALPHABET = 32
LONGEST_WORD = 40
GOLD_ZIPF = 3.0
"""What a word counts as that the gold has several times and the language's word list lacks."""


@dataclass(frozen=True, slots=True)
class Contradiction:
    example: int
    unit: int
    left_as_is: bool
    evidence: Mapping[str, float]

    def can_be(self, kind: str) -> bool:
        return self.left_as_is == (kind == ORIGINAL_LEFT)

    @property
    def score(self) -> float:
        """The log odds that it is a slip."""
        return math.log(
            sum(
                math.exp(sum(weight * self.evidence[name] for name, weight in weights.items()))
                for kind, weights in WEIGHTS.items()
                if self.can_be(kind)
            )
        )


def contradictions(
    examples: Sequence[Example], held_out: Sequence[Sequence[Suggestion]], language: str
) -> Iterator[Contradiction]:
    """Each unit whose held-out suggestion is not its gold."""
    gold = _Gold(examples, language)
    for index, (example, suggestions) in enumerate(zip(examples, held_out, strict=True)):
        for at, (unit, suggestion) in enumerate(zip(example.units, suggestions, strict=True)):
            if suggestion.unit.target != unit.target:
                source = example.source(unit)
                evidence = gold.evidence(source, unit.target, suggestion)
                yield Contradiction(index, at, source == unit.target, evidence)


@functools.lru_cache(maxsize=1)
def _zipf_values(language: str) -> dict[str, int]:
    return dict(zip(*frequencies(standard_language(language)), strict=True))


class _Gold:
    """Counts over all gold. The unit that is being judged is taken out of each."""

    def __init__(self, examples: Sequence[Example], language: str) -> None:
        self.memory = Memory.of(examples)
        self.words = Counter(w for e in examples for u in e.units for w in _words(u.target))
        self.listed = _zipf_values(language)
        self.alphabet = [letter for letter, _ in Counter("".join(self.words)).most_common(ALPHABET)]

    def evidence(self, source: str, target: str, suggestion: Suggestion) -> dict[str, float]:
        readings = self.memory[source]
        alike, others = readings[target] - 1, readings.total() - 1
        probability = {c.target: c.probability for c in suggestion.candidates}
        unlisted = max(1 - sum(probability.values()), 1e-4)
        rivals = [c.target for c in suggestion.candidates if c.target != target]
        word = min(_words(target), key=lambda word: (self.words[word] > 1, self._zipf(word)))
        unknown = self.words[word] <= 1
        letters, written, best = skeleton(target), skeleton(source), skeleton(rivals[0])
        likeness = max(
            Indel.normalized_similarity(letters, skeleton(text)) for text in (source, *rivals[:3])
        )
        unlike = 0 if alike else 1 - likeness
        commoner = min(map(self._zipf, _words(rivals[0]))) - self._zipf(word)
        detour = Indel.distance(letters, written) - Indel.distance(best, written)
        return {
            "bias": 1,
            "surprise": -math.log(probability.get(target, 0) + unlisted / 10),
            "confidence": -math.log(max(1 - suggestion.confidence, 1e-4)),
            "proposed": target in probability,
            "rarity": -math.log((alike + 0.5) / (others + 1)),
            "new": not alike,
            "length": math.log(min(len(target), LONGEST_WORD) + 1),
            "unlike": unlike,
            "unlike_letters": unlike * min(len(source), 8),
            "unknown": unknown,
            "less_common": unknown and max(commoner, 0),
            "near_word": unknown and max(self._commonest_neighbour(word) - self._zipf(word), 0),
            "near_candidate": unknown and any(OSA.distance(target, rival) == 1 for rival in rivals),
            "detour": unknown and max(-2, min(detour, 2)),
        }

    def _zipf(self, word: str) -> float:
        return self.listed.get(word, 0) / 100 or GOLD_ZIPF * (self.words[word] > 1)

    def _commonest_neighbour(self, word: str) -> float:
        """The highest Zipf value of a word that is one typing error away."""
        cuts = [(word[:at], word[at:]) for at in range(min(len(word), LONGEST_WORD) + 1)]
        near = {a + b[1:] for a, b in cuts} | {a + b[1:2] + b[:1] + b[2:] for a, b in cuts}
        near |= {a + c + rest for a, b in cuts for rest in (b, b[1:]) for c in self.alphabet}
        known = (near & self.listed.keys()) | (near & self.words.keys())
        return max(map(self._zipf, known), default=0)


def _words(text: str) -> list[str]:
    return text.casefold().split() or [""]
