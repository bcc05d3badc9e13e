"""What some gold, and the user's running texts, say about neighbouring words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import safetensors.numpy

from engine.core.units import Example
from engine.hybrid.hashing import Table, combine, lengths_of, ranks_within
from engine.hybrid.lexicon import folded_hashes
from engine.lm.model import LanguageModel

WORD_ORDER = 3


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
    company: Table
    """Counts under the `company_keys` of sources, targets and the targets' endings."""
    texts: Sequence[LanguageModel]

    @classmethod
    def learn(cls, examples: Sequence[Example], texts: Sequence[LanguageModel]) -> Self:
        sentences = [words_of(" ".join(unit.target for unit in e.units)) for e in examples]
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
            Table.counting(np.concatenate(list(keys))),
            texts,
        )

    def files(self) -> dict[str, bytes]:
        return {
            "words.arpa": self.words.arpa,
            "company.safetensors": safetensors.numpy.save({"counts": self.company.entries}),
            **{f"text-{number}.arpa": text.arpa for number, text in enumerate(self.texts)},
        }

    @classmethod
    def restore(cls, files: Mapping[str, bytes]) -> Self:
        texts = sum(name.startswith("text-") for name in files)
        return cls(
            LanguageModel(files["words.arpa"]),
            Table(safetensors.numpy.load(files["company.safetensors"])["counts"]),
            [LanguageModel(files[f"text-{number}.arpa"]) for number in range(texts)],
        )
