"""What is known of the standard language apart from the gold: its words and their spelling."""

import functools
import json
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

import numpy as np
import safetensors.numpy

from engine.folder import to_json
from engine.hybrid import word_lists
from engine.hybrid.hashing import Table, hash_prefixes, hash_strings, lengths_of
from engine.hybrid.inflections import inflections, last_letters
from engine.hybrid.neighbours import Neighbours
from engine.lm.model import LanguageModel

RARE = 100
"""The Zipf value, in hundredths, of a listed word whose frequency is unknown."""

SEARCHED_WORDS = 250_000
COMMON_WORDS = 150_000
FREQUENT_WORDS = 20_000
SPELLING_SAMPLE = 100_000
SPELLING_ORDER = 6
_OF_FORMS = ("lower", "capital", "lower_inflection", "capital_inflection")
_TABLES = ("frequency", "english", *_OF_FORMS, "sharp_s", "supplied", "prefixes")


@dataclass(frozen=True)
class Lexicon:
    """Tables are keyed by case-folded words, which also folds ß to ss as `wordfreq` does."""

    frequency: Table
    english: Table
    lower: Table
    """The dictionary's lower-case forms: twice the lemma's Zipf value, plus 1 for a lemma."""
    capital: Table
    """The same for its forms with a capital."""
    lower_inflection: Table
    capital_inflection: Table
    """How the forms of lemmas without and with a capital inflect; see `inflections`."""
    sharp_s: Table
    supplied: Table
    """Counts in the user's texts and word lists."""
    prefixes: Table
    common: list[str]
    """Words in lower case, most frequent first."""
    spelling: LanguageModel

    @classmethod
    def build(cls, language: str, supplied: Counter[str]) -> "Lexicon":
        lexicon = _built_in(language)
        if not supplied:
            return lexicon
        words = [word for word, _ in supplied.most_common()]
        counts = np.array([supplied[word] for word in words])
        zipf = np.where(counts > 1, zipf_values(counts), RARE)
        searched = prefix_table(words[:SEARCHED_WORDS], zipf[:SEARCHED_WORDS])
        return replace(
            lexicon,
            supplied=Table.of(folded_hashes(words), counts, np.add),
            prefixes=Table.union([lexicon.prefixes, searched]),
            common=_common(lexicon.common + words),
            spelling=_spelling_model(list(dict.fromkeys(lexicon.common + words))),
        )

    @functools.cached_property
    def neighbours(self) -> Neighbours:
        return Neighbours(self.common)

    @functools.cached_property
    def frequent(self) -> frozenset[str]:
        return frozenset(self.common[:FREQUENT_WORDS])

    @functools.cached_property
    def completions(self) -> dict[str, str]:
        """The most frequent word that begins with each prefix of a frequent word."""
        words = reversed(self.common[:FREQUENT_WORDS])
        return {word[:end]: word for word in words for end in range(2, len(word) - 1)}

    def kinds(self, hashes: np.ndarray) -> np.ndarray:
        """A rough part of speech from 0 to 8: absent, inflected or a lemma, in either case."""
        lower, capital = (np.sign(v) + v % 2 for v in (self.lower[hashes], self.capital[hashes]))
        return 3 * lower + capital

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


def folded_hashes(words: Sequence[str]) -> np.ndarray:
    return hash_strings([word.casefold() for word in words])


def zipf_values(counts: np.ndarray) -> np.ndarray:
    """In hundredths. Rates in a short text overstate its rare words, so its size has a floor."""
    return 100 * np.log10(counts / max(counts.sum(), 100_000) * 1e9)


def prefix_table(words: Sequence[str], zipf: np.ndarray) -> Table:
    """For each prefix, the Zipf value of its most frequent word; a space ends a whole word."""
    parts = []
    for start in range(0, len(words), 50_000):
        ended = [f"{word.casefold()} " for word in words[start : start + 50_000]]
        values = np.repeat(zipf[start : start + 50_000], lengths_of(ended))
        parts.append(Table.of(hash_prefixes(ended), values))
    return Table.union(parts)


@functools.lru_cache(maxsize=2)
def _built_in(language: str) -> Lexicon:
    words, zipf = word_lists.frequencies(language)
    frequency = Table.of(hash_strings(words), np.array(zipf))
    words, zipf = words[:SEARCHED_WORDS], zipf[:SEARCHED_WORDS]
    english, english_zipf = word_lists.frequencies("en" if language else "", "small")
    of_forms, with_sharp_s, rare = _dictionary(language, frequency, len(words))
    searched = words + rare
    return Lexicon(
        frequency=frequency,
        english=Table.of(hash_strings(english), np.array(english_zipf)),
        **dict(zip(_OF_FORMS, of_forms, strict=True)),
        sharp_s=Table.counting(hash_strings(list(with_sharp_s))),
        supplied=Table.union([]),
        prefixes=prefix_table(searched, np.array(zipf + [RARE] * len(rare))),
        common=_common([with_sharp_s.get(word, word) for word in searched]),
        spelling=_spelling_model(searched),
    )


def _dictionary(
    language: str, frequency: Table, searched: int
) -> tuple[list[Table], dict[str, str], list[str]]:
    """The tables of forms, the spellings with ß, and short forms to fill up the search."""
    blocks = [_described([], [])]
    with_sharp_s: dict[str, str] = {}
    rare: list[str] = []
    entries = iter(word_lists.lemmas(language).items())
    while block := dict(islice(entries, 100_000)):
        forms = list(block)
        blocks.append(_described(forms, list(block.values())))
        with_sharp_s |= {form.casefold(): form for form in forms if "ß" in form}
        if searched < SEARCHED_WORDS:
            rare = sorted(rare + forms, key=len)[: SEARCHED_WORDS - searched]
    hashes, lower, letters, lemmas, lower_lemma, lemma_letters = map(
        np.concatenate, zip(*blocks, strict=True)
    )
    values = 2 * np.maximum(frequency[lemmas], RARE) + (hashes == lemmas)
    # A noun and a verb may have the same lemma but for its capital.
    inflected = inflections(lemmas + lower_lemma, letters, lemma_letters)
    parts = ((lower, values), (~lower, values), (lower_lemma, inflected), (~lower_lemma, inflected))
    return [Table.of(hashes[which], v[which]) for which, v in parts], with_sharp_s, rare


def _described(forms: list[str], lemmas: list[str]) -> list[np.ndarray]:
    """Of the forms and then of the lemmas: the hash, whether in lower case, the last letter."""
    return [
        column
        for words in (forms, lemmas)
        for column in (
            folded_hashes(words),
            np.fromiter(map(str.islower, words), bool, len(words)),
            last_letters(words),
        )
    ]


def _common(words: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(word.lower() for word in words if word.isalpha()))[:COMMON_WORDS]


def _spelling_model(words: Sequence[str]) -> LanguageModel:
    sample = random.Random(0).sample(words, min(len(words), SPELLING_SAMPLE))
    return LanguageModel.estimate(map(str.casefold, sample), SPELLING_ORDER)
