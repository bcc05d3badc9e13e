"""What some gold, and the user's running texts, say about neighbouring words."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import safetensors.numpy

from engine.core.units import Example
from engine.folder import to_json
from engine.hybrid.hashing import Table, combine, hash_strings, lengths_of, ranks_within
from engine.hybrid.lexicon import Lexicon, folded_hashes
from engine.lm.model import LanguageModel

WORD_ORDER = 3
CLASS_ORDER = 4
FREQUENT_WORDS = 300


class Layout:
    """Where each unit stands when the units of several messages are in one flat sequence."""

    def __init__(self, lengths: np.ndarray) -> None:
        self.lengths = lengths[lengths > 0]
        self.before = ranks_within(lengths)
        self.after = np.repeat(lengths, lengths) - self.before - 1

    def shifted(self, values: np.ndarray, offset: int) -> np.ndarray:
        """For each unit, the value of the unit so far to its right; 0 outside the message."""
        inside = self.after >= offset if offset > 0 else self.before >= -offset
        return np.where(inside, np.roll(values, -offset), 0)


def words_of(text: str) -> list[str]:
    """A normalization as the word models see it."""
    return text.casefold().split()


def ending_hashes(texts: Sequence[str], length: int = 2) -> np.ndarray:
    return folded_hashes([text[-length:] for text in texts])


def word_classes(
    words: Sequence[str], frequent: frozenset[str], lexicon: Lexicon
) -> dict[str, str]:
    """A frequent word is a class of its own; the others go by dictionary kind and ending."""
    kinds = lexicon.kinds(hash_strings(words)).tolist()
    return {
        word: word if word in frequent else f"{kind}{word[-2:]}"
        for word, kind in zip(words, kinds, strict=True)
    }


def word_shapes(words: Sequence[str], lexicon: Lexicon) -> dict[str, str]:
    """Coarser classes, in which agreement shows: dictionary kind, shortness and last letter."""
    kinds = lexicon.kinds(hash_strings(words)).tolist()
    return {
        word: f"{kind}{word[-1]}{'-' if len(word) > 3 else ''}"
        for word, kind in zip(words, kinds, strict=True)
    }


def company_keys(
    pairs: np.ndarray, units: np.ndarray, layout: Layout, neighbours: Sequence[np.ndarray]
) -> Iterator[np.ndarray]:
    """Keys for (source, target) pairs, which stand at `units`, beside each view of a neighbour."""
    for view, hashes in enumerate(neighbours):
        for offset in (-1, 1):
            yield combine(3 * view + offset + 1, pairs, layout.shifted(hashes, offset)[units])


@dataclass(frozen=True)
class Context:
    words: LanguageModel
    classes: LanguageModel
    shapes: LanguageModel
    frequent: frozenset[str]
    company: Table
    """Counts under the `company_keys` of sources, targets and the targets' endings."""
    texts: Sequence[LanguageModel]

    @classmethod
    def learn(
        cls, examples: Sequence[Example], lexicon: Lexicon, texts: Sequence[LanguageModel]
    ) -> Self:
        sentences = [words_of(" ".join(unit.target for unit in e.units)) for e in examples]
        counts = Counter(word for sentence in sentences for word in sentence)
        frequent = frozenset(word for word, n in counts.most_common(FREQUENT_WORDS) if n > 2)
        classes = word_classes(list(counts), frequent, lexicon)
        shapes = word_shapes(list(counts), lexicon)

        targets = [unit.target for example in examples for unit in example.units]
        source = folded_hashes([e.source(unit) for e in examples for unit in e.units])
        target = folded_hashes(targets)
        keys = company_keys(
            combine(0, source, target),
            np.arange(len(targets)),
            Layout(lengths_of([example.units for example in examples])),
            (source, target, ending_hashes(targets)),
        )
        return cls(
            LanguageModel.estimate(sentences, WORD_ORDER),
            LanguageModel.estimate((map(classes.__getitem__, s) for s in sentences), CLASS_ORDER),
            LanguageModel.estimate((map(shapes.__getitem__, s) for s in sentences), CLASS_ORDER),
            frequent,
            Table.counting(np.concatenate(list(keys))),
            texts,
        )

    def files(self) -> dict[str, bytes]:
        return {
            "words.arpa": self.words.arpa,
            "classes.arpa": self.classes.arpa,
            "shapes.arpa": self.shapes.arpa,
            "frequent.json": to_json(sorted(self.frequent)),
            "company.safetensors": safetensors.numpy.save({"counts": self.company.entries}),
            **{f"text-{number}.arpa": text.arpa for number, text in enumerate(self.texts)},
        }

    @classmethod
    def restore(cls, files: Mapping[str, bytes]) -> Self:
        texts = sum(name.startswith("text-") for name in files)
        return cls(
            LanguageModel(files["words.arpa"]),
            LanguageModel(files["classes.arpa"]),
            LanguageModel(files["shapes.arpa"]),
            frozenset(json.loads(files["frequent.json"])),
            Table(safetensors.numpy.load(files["company.safetensors"])["counts"]),
            [LanguageModel(files[f"text-{number}.arpa"]) for number in range(texts)],
        )
