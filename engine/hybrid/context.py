"""The second pass's evidence: how a candidate fits between its neighbours."""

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
from engine.hybrid.ranker import Recipe, Rows, behind_best, group_sum
from engine.hybrid.shortlists import Shortlist
from engine.hybrid.spelling import case_of
from engine.lm.arpa import escape
from engine.lm.model import LanguageModel

RECIPE = Recipe(layers=(64, 32), epochs=4, batch=256, peak_rate=4e-3)
WORD_ORDER = 3
FREQUENT_WORDS = 150
WINDOW = 4


def words_of(text: str) -> list[str]:
    """A normalization as the word models see it."""
    return text.casefold().split()


class _Hashes:
    """Hashes of several views of each text in a list."""

    def __init__(self, texts: Sequence[str]) -> None:
        folded = [text.casefold() for text in texts]
        self.whole = hash_strings(folded)
        self.ending = hash_strings([text[-2:] for text in folded])
        self.case = np.fromiter(map(case_of, texts), np.uint64, len(texts))


class _Layout:
    """Units of several messages in one flat sequence."""

    def __init__(self, lengths: np.ndarray) -> None:
        self.before = ranks_within(lengths)
        self.after = np.repeat(lengths, lengths) - self.before - 1

    def shifted(self, values: np.ndarray, offset: int) -> np.ndarray:
        """For each unit, the value of the unit so far to its right; 0 outside the message."""
        inside = self.after >= offset if offset > 0 else self.before >= -offset
        return np.where(inside, np.roll(values, -offset), 0)


def _company(
    layout: _Layout,
    unit: np.ndarray,
    source: np.ndarray,
    target: np.ndarray,
    sources: np.ndarray,
    words: np.ndarray,
    endings: np.ndarray,
) -> Iterator[np.ndarray]:
    """Keys for a (source, target) pair beside each kind of neighbour; `unit` places each pair."""
    pair = combine(0, source, target)
    for kind, neighbours in enumerate((sources, words, endings)):
        for offset in (-1, 1):
            yield combine(3 * kind + offset + 1, pair, layout.shifted(neighbours, offset)[unit])


@dataclass(frozen=True)
class Context:
    """What some gold, and the user's running texts, say about neighbouring words."""

    words: LanguageModel
    classes: LanguageModel
    frequent: frozenset[str]
    company: Table
    texts: Sequence[LanguageModel]

    @classmethod
    def learn(cls, examples: Sequence[Example], texts: Sequence[LanguageModel]) -> Self:
        sentences = [words_of(" ".join(unit.target for unit in e.units)) for e in examples]
        counts = Counter(word for sentence in sentences for word in sentence)
        frequent = frozenset(w for w, n in counts.most_common(FREQUENT_WORDS) if n > 2)
        classes = ([_class_of(word, frequent) for word in sentence] for sentence in sentences)

        pairs = [pair for example in examples for pair in example.pairs()]
        source, target = _Hashes([s for s, _ in pairs]), _Hashes([t for _, t in pairs])
        layout = _Layout(lengths_of([example.units for example in examples]))
        keys = _company(
            layout,
            np.arange(len(pairs)),
            source.whole,
            target.whole,
            source.whole,
            target.whole,
            target.ending,
        )
        return cls(
            LanguageModel.estimate(sentences, WORD_ORDER),
            LanguageModel.estimate(classes, WORD_ORDER),
            frequent,
            Table.counting(np.concatenate(list(keys))),
            texts,
        )

    def describe(self, messages: Sequence[Sequence[Shortlist]]) -> Rows:
        """A group of rows for each unit, around its neighbours' first-pass normalizations."""
        distinct = {s.source: s for message in messages for s in message}
        lists = list(distinct.values())
        number = {source: index for index, source in enumerate(distinct)}
        kind = np.array([number[s.source] for message in messages for s in message], np.int64)
        list_sizes = lengths_of([s.targets for s in lists])
        sizes, best = list_sizes[kind], (list_sizes.cumsum() - list_sizes)[kind]
        unit = np.repeat(np.arange(len(kind)), sizes)
        row = best[unit] + ranks_within(sizes)
        layout = _Layout(lengths_of(messages))

        targets = [target for s in lists for target in s.targets]
        source, target = _Hashes(list(distinct)), _Hashes(targets)
        dense = [np.concatenate([s.features for s in lists])[row]]
        prior = np.concatenate([s.scores for s in lists])[row]

        split = [words_of(text) for text in targets]
        as_words = [" ".join(map(escape, words)) for words in split]
        as_classes = [" ".join(escape(_class_of(w, self.frequent)) for w in ws) for ws in split]
        contested = np.flatnonzero(sizes[unit] > 1)
        for models, spelled in (
            ([self.words, *self.texts], as_words),
            ([self.classes], as_classes),
        ):
            texts = np.array(spelled, object)
            left, right = _surroundings(texts[best].tolist(), layout)
            alone = texts[row[contested]]
            opening = left[unit[contested]] + alone
            whole = opening + right[unit[contested]]
            for model in models:
                scores = np.zeros((3, len(row)), np.float32)
                scores[0] = model.score_lines(spelled, whole=False)[row]
                scores[1, contested] = model.score_lines(opening, whole=False)
                scores[2, contested] = model.score_lines(whole, whole=False)
                for score in (scores[2], scores[1] - scores[0], scores[2] - scores[1]):
                    dense.append(behind_best(score, sizes).clip(-15))

        sources, words, endings = source.whole[kind], target.whole[best], target.ending[best]
        word, ending, case = target.whole[row], target.ending[row], target.case[row]
        for key in _company(layout, unit, sources[unit], word, sources, words, endings):
            count = self.company[key]
            dense += [np.log1p(count), count / (group_sum(count, sizes) + 1)]

        closing = np.array([text[-1:] in ".!?…" for text in distinct])[kind]
        wordy = np.array([text[:1].isalnum() for text in distinct])[kind]
        capital = (source.case[kind] > 0) & wordy
        message = lengths_of(messages)
        message = message[message > 0]
        words_before = wordy.cumsum() - wordy
        words_before -= words_before[np.arange(len(kind)) - layout.before]
        per_unit = [
            layout.before == 0,
            layout.after == 0,
            words_before == 0,
            layout.shifted(closing, -1),
            layout.shifted(wordy, -1),
            layout.shifted(wordy, 1),
            layout.shifted(capital, -1),
            layout.shifted(capital, 1),
            group_sum(capital.astype(int), message) / (group_sum(wordy.astype(int), message) + 1),
        ]
        changed = np.array([s.targets[0] != s.source for s in lists], int)[kind]
        per_unit.append((group_sum(changed, message) - changed) / np.repeat(message, message))
        dense += [values[unit] for values in per_unit]

        def at(values: np.ndarray, offset: int) -> np.ndarray:
            return layout.shifted(values, offset)[unit]

        source_ending = source.ending[kind][unit]
        facts = [(word,), (word, sources[unit]), (ending, source_ending)]
        for offset in (-1, 1):
            facts += [
                (word, at(words, offset)),
                (word, at(sources, offset)),
                (word, at(endings, offset)),
                (ending, at(words, offset)),
                (ending, at(endings, offset)),
                (word, at(words, 2 * offset)),
                (case, at(words, offset)),
            ]
        sparse = [combine(salt, *parts) for salt, parts in enumerate(facts)]
        for offset in range(2, WINDOW + 1):
            sparse += [
                combine(100, ending, at(words, -offset)),
                combine(101, ending, at(words, offset)),
            ]
        return Rows.of(sizes, prior, dense, sparse)

    def files(self) -> dict[str, bytes]:
        return {
            "words.arpa": self.words.arpa,
            "classes.arpa": self.classes.arpa,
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
            frozenset(json.loads(files["frequent.json"])),
            Table(safetensors.numpy.load(files["company.safetensors"])["counts"]),
            [LanguageModel(files[f"text-{number}.arpa"]) for number in range(texts)],
        )


def _class_of(word: str, frequent: frozenset[str]) -> str:
    return word if word in frequent else f"-{word[-2:]}"


def _surroundings(texts: list[str], layout: _Layout) -> tuple[np.ndarray, np.ndarray]:
    """For each unit, the two units to its left and the two to its right, as text for KenLM."""
    left = [
        f"{texts[i - 2]} {texts[i - 1]} " if n > 1 else f"<s> {texts[i - 1]} " if n else "<s> "
        for i, n in enumerate(layout.before.tolist())
    ]
    right = [
        f" {texts[i + 1]} {texts[i + 2]}" if n > 1 else f" {texts[i + 1]} </s>" if n else " </s>"
        for i, n in enumerate(layout.after.tolist())
    ]
    return np.array(left, object), np.array(right, object)
