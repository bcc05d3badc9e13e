"""One beam search under the ensemble and the joint model, drawn toward the lexicon's words."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple, Self

import numpy as np

from engine.hybrid.edits import COPY, Alphabet, Edits, Spelling
from engine.hybrid.hashing import Table, combine, hash_strings, powers, ranks_within
from engine.hybrid.joint import JointModel
from engine.neural.ensemble import Decoding, Ensemble

BEAM = 12
MARGIN = 8.0
"""A path is dropped when it falls this far behind the word's best, in nats."""
UNGUIDED = 2
"""So many paths are kept whatever the lexicon says, for names, compounds and foreign words."""
WORD_BONUS = 2.0
ZIPF_BONUS = 0.006
BATCH = 256

_ANY_WORD = 800
_SPACE_HASH, _SPACE_POWER = hash_strings([" "]), powers(np.array([1]))


class Rewriting(NamedTuple):
    form: str
    neural: float
    joint: float


@dataclass(slots=True)
class _Beam:
    """Paths of many words as parallel arrays, sorted by word."""

    word: np.ndarray
    parent: np.ndarray
    chunk_class: np.ndarray
    text: np.ndarray
    text_hash: np.ndarray
    neural: np.ndarray
    joint: np.ndarray
    joint_state: np.ndarray
    prefix_hash: np.ndarray
    ended_zipf: np.ndarray
    """The Zipf value of the rarest word that the path has finished."""
    zipf: np.ndarray
    """The same, counting the best word that its unfinished one can become."""

    def take(self, rows: np.ndarray | slice) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))


class Search:
    def __init__(
        self,
        alphabet: Alphabet,
        spellings: Sequence[Spelling],
        ensemble: Ensemble,
        prefixes: Sequence[Table],
    ) -> None:
        self.alphabet = alphabet
        self.edits = Edits(alphabet, spellings)
        self.joint = JointModel(alphabet, self.edits, spellings)
        self.ensemble = ensemble
        self.prefixes = prefixes

    def __call__(self, words: Sequence[str]) -> dict[str, list[Rewriting]]:
        """The rewritings of each non-empty word, the most promising first."""
        ordered = sorted(dict.fromkeys(words), key=len, reverse=True)
        found = {}
        for start in range(0, len(ordered), BATCH):
            found.update(self._batch(ordered[start : start + BATCH]))
        return found

    def _batch(self, words: list[str]) -> dict[str, list[Rewriting]]:
        numbers = [self.alphabet.number(word) for word in words]
        columns = [np.array([n[i] for n in numbers if len(n) > i]) for i in range(len(words[0]))]
        decoding = Decoding(self.ensemble, columns)
        beam = self._start(len(words))
        found: dict[str, list[Rewriting]] = {word: [] for word in words}
        for position, column in enumerate(columns):
            classes = decoding.step(position, beam.word, beam.parent, beam.chunk_class)
            going_on = len(columns[position + 1]) if position + 1 < len(columns) else 0
            beam = self._extend(beam, column[beam.word], classes, going_on)
            cut = int(beam.word.searchsorted(going_on))
            ended, beam = beam.take(slice(cut, None)), beam.take(slice(cut))
            results = (ended.word, ended.text, ended.neural, ended.joint)
            for index, text, neural, joint in zip(*(r.tolist() for r in results), strict=True):
                word = words[index]
                found[word].append(Rewriting(self._filled(text, word), neural, joint))
        return found

    def _start(self, size: int) -> _Beam:
        return _Beam(
            word=np.arange(size),
            parent=np.zeros(size, np.int64),
            chunk_class=np.full(size, self.ensemble.start_class),
            text=np.full(size, "", object),
            text_hash=np.zeros(size, np.uint64),
            neural=np.zeros(size, np.float32),
            joint=np.zeros(size, np.float32),
            joint_state=np.full(size, self.joint.start),
            prefix_hash=np.zeros(size, np.uint64),
            ended_zipf=np.full(size, _ANY_WORD),
            zipf=np.full(size, _ANY_WORD),
        )

    def _extend(
        self, beam: _Beam, characters: np.ndarray, classes: np.ndarray, going_on: int
    ) -> _Beam:
        """Rewrite one more character; words from number `going_on` end with it."""
        edits = self.edits
        neural = np.log(np.take_along_axis(classes, edits.classes[characters], 1) + 1e-12)
        neural += beam.neural[:, None]
        joint, joint_states = self.joint.step(beam.joint_state, characters)
        joint += beam.joint[:, None]
        score = np.where(edits.exists[characters], (neural + joint) / 2, -np.inf)

        # The bonus can only fall along a path, so most options are ruled out before any look-up.
        hopeful = score + _bonus(beam.zipf)[:, None]
        best = score.max(1)
        guided_floor = _word_max(best + _bonus(beam.zipf), beam.word) - MARGIN - 1
        floor = _word_max(best, beam.word) - MARGIN / 2
        parent, option = np.nonzero((hopeful > guided_floor[:, None]) | (score > floor[:, None]))
        edit = characters[parent], option

        head = beam.prefix_hash[parent] * edits.head_power[edit] + edits.head_hash[edit]
        zipf = self._zipf(head, beam.zipf[parent])
        spaced = edits.has_space[edit]
        new = _Beam(
            word=beam.word[parent],
            parent=parent,
            chunk_class=edits.classes[edit],
            text=option,
            text_hash=beam.text_hash[parent] * edits.power[edit] + edits.hash[edit],
            neural=neural[parent, option],
            joint=joint[parent, option],
            joint_state=joint_states[parent, option],
            prefix_hash=np.where(spaced, edits.tail_hash[edit], head),
            ended_zipf=np.where(spaced, zipf, beam.ended_zipf[parent]),
            zipf=zipf,
        )
        new.zipf[spaced] = self._zipf(new.prefix_hash[spaced], zipf[spaced])
        ending = slice(new.word.searchsorted(going_on), None)
        whole = new.prefix_hash[ending] * _SPACE_POWER + _SPACE_HASH
        new.zipf[ending] = self._zipf(whole, new.zipf[ending])
        new.joint[ending] += self.joint.end(new.joint_state[ending])

        new = new.take(_survivors(new))
        new.text = beam.text[new.parent] + edits.chunks[characters[new.parent], new.text]
        return new

    def _zipf(self, prefixes: np.ndarray, ceiling: np.ndarray) -> np.ndarray:
        zipf = ceiling.copy()
        asked = np.flatnonzero((ceiling > 0) & (prefixes != 0))
        found = np.maximum.reduce([table[prefixes[asked]] for table in self.prefixes])
        zipf[asked] = np.minimum(ceiling[asked], found)
        return zipf

    def _filled(self, text: str, word: str) -> str:
        """Put back the characters that the alphabet lacks."""
        if COPY not in text:
            return text
        unknown = (c for c in word if c not in self.alphabet.characters)
        return "".join(next(unknown, "") if c == COPY else c for c in text)


def _bonus(zipf: np.ndarray) -> np.ndarray:
    return np.where(zipf > 0, WORD_BONUS + ZIPF_BONUS * zipf, 0).astype(np.float32)


def _word_max(values: np.ndarray, word: np.ndarray) -> np.ndarray:
    sizes = np.bincount(word)
    return np.repeat(np.maximum.reduceat(values, sizes.cumsum() - sizes), sizes)


def _survivors(beam: _Beam) -> np.ndarray:
    """The rows to keep, best first within each word; of paths that spell the same, the best."""

    def ranked(rows: np.ndarray, score: np.ndarray) -> np.ndarray:
        return rows[np.argsort(beam.word[rows] * 1e5 - score[rows])]

    score = (beam.neural + beam.joint) / 2
    rows = ranked(np.arange(len(score)), score)
    spelled = combine(0, beam.word[rows].astype(np.uint64), beam.text_hash[rows])
    rows = rows[np.sort(np.unique(spelled, return_index=True)[1])]
    word = beam.word[rows]
    rank = ranks_within(np.bincount(word))
    leading = np.zeros(len(score), bool)
    leading[rows] = (rank < UNGUIDED) & (score[rows] > _word_max(score[rows], word) - MARGIN / 2)

    guided = score + _bonus(beam.zipf)
    rows = ranked(rows, guided)
    close = (rank < BEAM) & (guided[rows] > _word_max(guided[rows], word) - MARGIN)
    return rows[close | leading[rows]]
