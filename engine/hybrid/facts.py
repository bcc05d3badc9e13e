"""Hashes combinations of a candidate and its neighbours, for the ranker to weigh one by one."""

import numpy as np

from engine.hybrid.context import ending_hashes
from engine.hybrid.hashing import combine, hash_strings
from engine.hybrid.lexicon import folded_hashes
from engine.hybrid.readings import Readings
from engine.hybrid.rows import Hashes
from engine.hybrid.spelling import case_of

WINDOW = 4


def facts_of(r: Readings) -> tuple[Hashes, Hashes, Hashes]:
    """The `sparse`, `around` and `own` hashes of `Rows`. The salts only keep templates apart."""
    classes = hash_strings(r.as_classes)
    return [*_of_words(r, classes), *_of_agreement(r, classes)], *_embedded(r, classes)


def _of_words(r: Readings, classes: np.ndarray) -> Hashes:
    views = (r.word_hashes, r.ending_hashes, classes)
    # A plural names the first-pass value of every unit, and a singular that of each candidate.
    words, endings, kinds = (view[r.best] for view in views)
    word, ending, kind = (view[r.target] for view in views)
    sources, source = r.source_hashes[r.source], r.source[r.unit]
    initials = folded_hashes([target[:1] for target in r.targets])[r.best]
    case = np.fromiter(map(case_of, r.targets), np.uint64)[r.target]
    templates = [
        (word,),
        (word, sources[r.unit]),
        (ending, ending_hashes(r.sources)[source]),
        (ending_hashes(r.targets, 3)[r.target], ending_hashes(r.sources, 3)[source]),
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
    return [combine(salt, *parts) for salt, parts in enumerate(templates)] + [
        combine(100 + side, kind, r.beside(kinds, side * distance))
        for side in (-1, 1)
        for distance in range(2, WINDOW + 1)
    ]


def _of_agreement(r: Readings, classes: np.ndarray) -> Hashes:
    """What becomes of a source, or of its ending, among words of certain shapes."""
    shapes, source = hash_strings(r.as_shapes), r.source[r.unit]
    pair = combine(0, r.source_hashes[source], r.word_hashes[r.target])
    change = combine(0, ending_hashes(r.sources)[source], shapes[r.target])
    left, right, second = (r.beside(shapes[r.best], offset) for offset in (-1, 1, 2))
    templates = [
        (pair, left),
        (pair, right),
        (change, left),
        (change, right),
        (change, left, right),
        (change, right, second),
        (change, r.beside(classes[r.best], -1)),
    ]
    return [combine(salt, *parts) for salt, parts in enumerate(templates, 300)]


def _embedded(r: Readings, classes: np.ndarray) -> tuple[Hashes, Hashes]:
    around = [ending_hashes(r.sources)[r.source]]
    for hashes, reach in ((classes, 3), (r.ending_hashes, 2)):
        offsets = (offset for offset in range(-reach, reach + 1) if offset)
        around += [r.layout.shifted(hashes[r.best], offset) for offset in offsets]
    own = [combine(98, classes)[r.target], combine(99, r.ending_hashes)[r.target]]
    return [combine(salt, hashes)[r.unit] for salt, hashes in enumerate(around)], own
