"""Finds the word lists that `wordfreq` and `simplemma` ship for a language tag."""

from collections.abc import Iterable

import langcodes
import wordfreq
from simplemma.strategies import DefaultDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

# Dialects and historical stages that are normalized to another language's standard.
_STANDARDS = {
    **dict.fromkeys(("gsw", "swg", "bar", "wae", "ksh", "pfl", "sxu", "vmf", "gmh"), "de"),
    **dict.fromkeys(("vls", "zea", "dum"), "nl"),
    **dict.fromkeys(("frm", "fro"), "fr"),
    "enm": "en",
    "osp": "es",
}
# The names that the two packages use where they depart from the standard tag.
_ALIASES = {
    **dict.fromkeys(("hr", "sr", "bs", "sh", "cnr"), ("sh", "hbs")),
    "no": ("nb",),
    "fil": ("tl",),
}


def standard_language(tag: str) -> str:
    """`de` for `de`, `deu`, `de-CH` and `gsw`; empty for what names no language."""
    if langcodes.tag_is_valid(tag):
        code = langcodes.Language.get(tag).language or ""
        return _STANDARDS.get(code, code)
    return ""


def is_swiss(tag: str) -> bool:
    """Whether the tag's standard German writes ss for ß."""
    if not langcodes.tag_is_valid(tag):
        return False
    language = langcodes.Language.get(tag)
    return language.language in ("gsw", "wae") or language.territory in ("CH", "LI")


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


def word_forms(language: str) -> list[str]:
    """The dictionary's inflected forms, with their capitals."""
    name = _name_among(language, SUPPORTED_LANGUAGES)
    return list(DefaultDictionaryFactory(0).get_dictionary(name)) if name else []
