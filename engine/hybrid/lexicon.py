"""What is known of the standard language apart from the gold: its words and how they are spelled."""

import functools
import json
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import safetensors.numpy

from engine.folder import to_json
from engine.hybrid import languages
from engine.hybrid.hashing import Table, hash_prefixes, hash_strings, lengths_of
from engine.hybrid.spelling import skeleton
from engine.lm.model import LanguageModel

LOWER, CAPITAL, SHARP_S = 1, 2, 4
RARE = 100
"""The Zipf value, in hundredths, of a listed word whose frequency is unknown."""

SEARCHED_WORDS = 250_000
COMMON_WORDS = 40_000
SPELLING_SAMPLE = 40_000
SPELLING_ORDER = 5
_TABLES = ("frequency", "english", "dictionary", "supplied", "prefixes")


@dataclass(frozen=True)
class Lexicon:
    """Tables are keyed by case-folded words, which also folds ß to ss as `wordfreq` does."""

    frequency: Table
    english: Table
    dictionary: Table
    """`LOWER`, `CAPITAL` and `SHARP_S`: the ways in which the dictionary writes a word."""
    supplied: Table
    """Counts in the user's texts and word lists."""
    prefixes: Table
    common: list[str]
    spelling: LanguageModel

    @classmethod
    def build(cls, language: str, supplied: Counter[str]) -> "Lexicon":
        lexicon = _built_in(language)
        if not supplied:
            return lexicon
        words = [word for word, _ in supplied.most_common()]
        counts = np.array([supplied[word] for word in words])
        zipf = np.where(counts > 1, 100 * np.log10(counts / counts.sum() * 1e9), RARE)
        searched = prefix_table(words[:SEARCHED_WORDS], zipf[:SEARCHED_WORDS])
        lexicon = replace(
            lexicon,
            supplied=Table.of(hash_strings([word.casefold() for word in words]), counts, np.add),
            prefixes=Table.union([lexicon.prefixes, searched]),
        )
        if lexicon.common:
            return lexicon
        return replace(lexicon, common=words[:COMMON_WORDS], spelling=_spelling_model(words))

    @functools.cached_property
    def by_skeleton(self) -> dict[str, list[str]]:
        words: dict[str, list[str]] = {}
        for key, word in zip(
            skeleton("\n".join(self.common)).split("\n"), self.common, strict=False
        ):
            words.setdefault(key, []).append(word)
        return words

    def files(self) -> dict[str, bytes]:
        tables = {name: getattr(self, name).entries for name in _TABLES}
        return {
            "lexicon.safetensors": safetensors.numpy.save(tables),
            "lexicon-words.json": to_json(self.common),
            "lexicon-spelling.arpa": self.spelling.arpa,
        }

    @classmethod
    def restore(cls, files: Mapping[str, bytes]) -> Self:
        tables = safetensors.numpy.load(files["lexicon.safetensors"])
        return cls(
            **{name: Table(tables[name]) for name in _TABLES},
            common=json.loads(files["lexicon-words.json"]),
            spelling=LanguageModel(files["lexicon-spelling.arpa"]),
        )


def prefix_table(words: Sequence[str], zipf: np.ndarray) -> Table:
    """For each prefix, the Zipf value of its most frequent word; a space ends a whole word."""
    ended = [f"{word.casefold()} " for word in words]
    return Table.of(hash_prefixes(ended), np.repeat(zipf, lengths_of(ended)))


@functools.lru_cache(maxsize=2)
def _built_in(language: str) -> Lexicon:
    words, zipf = languages.frequencies(language)
    english, english_zipf = languages.frequencies("en" if language else "", "small")
    forms = languages.word_forms(language)
    ways = [(LOWER if f.islower() else CAPITAL) | (SHARP_S if "ß" in f else 0) for f in forms]
    dictionary = Table.of(
        hash_strings([form.casefold() for form in forms]), np.array(ways), np.bitwise_or
    )
    with_sharp_s = {form.casefold(): form.lower() for form in forms if "ß" in form}
    rare = sorted(forms, key=len)[: max(SEARCHED_WORDS - len(words), 0)]
    searched = words[:SEARCHED_WORDS] + rare
    return Lexicon(
        frequency=Table.of(hash_strings(words), np.array(zipf)),
        english=Table.of(hash_strings(english), np.array(english_zipf)),
        dictionary=dictionary,
        supplied=Table.union([]),
        prefixes=prefix_table(searched, np.array(zipf[:SEARCHED_WORDS] + [RARE] * len(rare))),
        common=[with_sharp_s.get(word, word) for word in words[:COMMON_WORDS] if word.isalpha()],
        spelling=_spelling_model(searched),
    )


def _spelling_model(words: Sequence[str]) -> LanguageModel:
    sample = random.Random(0).sample(words, min(len(words), SPELLING_SAMPLE))
    return LanguageModel.estimate(map(str.casefold, sample), SPELLING_ORDER)
