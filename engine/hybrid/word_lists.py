"""Finds the word lists that `wordfreq` and `simplemma` ship for a language tag."""

from collections.abc import Iterable, Mapping

import wordfreq
from simplemma.strategies import DefaultDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

# The names that the two packages use where they depart from the standard tag.
_ALIASES = {
    **dict.fromkeys(("hr", "sr", "bs", "sh", "cnr"), ("sh", "hbs")),
    "no": ("nb",),
    "fil": ("tl",),
}


def _name_among(language: str, available: Iterable[str]) -> str | None:
    names = (language, *_ALIASES.get(language, ()))
    return next((name for name in names if name in available), None)


def frequencies(language: str, size: str = "best") -> tuple[list[str], list[int]]:
    """Case-folded words, most frequent first, and their Zipf values in hundredths."""
    available = wordfreq.available_languages(size)
    name = _name_among(language, available)
    bands = wordfreq.read_cBpack(available[name]) if name else []
    words = [word for band in bands for word in band]
    return words, [900 - centibels for centibels, band in enumerate(bands) for _ in band]


def lemmas(language: str) -> Mapping[str, str]:
    """The dictionary's inflected forms, with their capitals, and the lemma of each."""
    name = _name_among(language, SUPPORTED_LANGUAGES)
    return DefaultDictionaryFactory(0).get_dictionary(name) if name else {}
