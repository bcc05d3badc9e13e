"""What the cloze network is told about each unit of some messages and about its candidates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from engine.hybrid.context import ending_hashes
from engine.hybrid.hashing import combine, spans
from engine.hybrid.inflections import ENDING_BITS
from engine.hybrid.lexicon import Lexicon, folded_hashes
from engine.hybrid.readings import Readings
from engine.hybrid.rows import behind_best, group_sum

BUCKETS = 16_384
MEASURES = 2 * ENDING_BITS + 7
MAX_UNITS = 128
"""A longer message is read in pieces, since a batch costs the square of its units."""


@dataclass(frozen=True, slots=True)
class Clues:
    """A trait is a hashed property, such as an ending, and has an embedding of its own."""

    lengths: np.ndarray
    """Per piece of a message, its number of units."""
    sizes: np.ndarray
    source_traits: np.ndarray
    """Per unit, as is the number of its candidates in `sizes`."""
    traits: np.ndarray
    measures: np.ndarray
    prior: np.ndarray
    share: np.ndarray
    """Per candidate, as are the three above: its first-pass score, and that as a probability."""

    @classmethod
    def of(cls, r: Readings, lexicon: Lexicon) -> Self:
        starts = np.flatnonzero(r.layout.before % MAX_UNITS == 0)
        traits, measures = _of_targets(r.targets, lexicon)
        weights = np.exp(behind_best(r.prior, r.sizes))
        return cls(
            np.diff(starts, append=len(r.sizes)),
            r.sizes,
            _buckets([r.source_hashes, ending_hashes(r.sources)], salt=100)[r.source],
            traits[r.target],
            measures[r.target],
            r.prior,
            weights / group_sum(weights, r.sizes),
        )

    @classmethod
    def joined(cls, parts: Sequence["Clues"]) -> Self:
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))


def _of_targets(targets: list[str], lexicon: Lexicon) -> tuple[np.ndarray, np.ndarray]:
    split = [target.split() or [""] for target in targets]
    first, last = (folded_hashes([words[end] for words in split]) for end in (0, -1))
    lower, capital = lexicon.lower[last], lexicon.capital[last]
    inflections = lexicon.lower_inflection[last], lexicon.capital_inflection[last]
    lemma_letter = np.where(capital > 0, inflections[1], inflections[0]) >> ENDING_BITS
    letter = ending_hashes(targets, 1)
    short = np.array([len(words[-1]) <= 3 for words in split], np.uint64)
    traits = [
        first,
        last,
        ending_hashes(targets, 2),
        ending_hashes(targets, 3),
        combine(0, letter, lexicon.kinds(last).astype(np.uint64), short),
        combine(0, letter, lemma_letter.astype(np.uint64)),
        folded_hashes([target[:1] for target in targets]),
    ]
    measures = [
        *(inflection >> bit & 1 for inflection in inflections for bit in range(ENDING_BITS)),
        *(lower / 600, capital / 600, np.tanh((lower - capital) / 200), lower % 2, capital % 2),
        lexicon.frequency[last] / 300,
        np.array([target[:1].isupper() for target in targets]),
    ]
    return _buckets(traits, salt=0), np.stack(measures, 1).astype(np.float16)


def _buckets(traits: Sequence[np.ndarray], salt: int) -> np.ndarray:
    hashes = np.stack([combine(salt + k, trait) for k, trait in enumerate(traits)], 1)
    return (hashes % np.uint64(BUCKETS)).astype(np.int32)


@dataclass(frozen=True, slots=True)
class Batch:
    """Some pieces, as indices into the units and the candidates of their `Clues`."""

    lengths: np.ndarray
    units: np.ndarray
    candidates: np.ndarray


def batches(clues: Clues, units: int, random: np.random.Generator | None = None) -> Iterator[Batch]:
    """Batches of about so many units, with pieces of similar length so that little is padding."""
    lengths, sizes = clues.lengths, clues.sizes
    first_unit, first_candidate = lengths.cumsum() - lengths, sizes.cumsum() - sizes
    order = np.argsort(lengths + (random.random(len(lengths)) if random else 0), kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff((lengths[order].cumsum() - 1) // units)) + 1)
    for index in random.permutation(len(groups)) if random else range(len(groups)):
        pieces = groups[index]
        chosen = spans(first_unit[pieces], lengths[pieces])
        yield Batch(lengths[pieces], chosen, spans(first_candidate[chosen], sizes[chosen]))
