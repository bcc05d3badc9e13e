"""Views of a spelling that leave out what varies: case, diacritics and repeated letters."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from enum import IntEnum

from engine.core.units import lookup_key

_STRETCHED = re.compile(r"([^\W\d])\1{2,}")
_MARK = re.compile(r"[\u0300-\u036f]")
_DOUBLED = re.compile(r"(.)(?=\1)")
_NOT_A_LETTER = re.compile(r"[^\w\n]|_")


class Case(IntEnum):
    LOWER = 0
    CAPITALIZED = 1
    UPPER = 2
    MIXED = 3


def case_of(text: str) -> Case:
    if text == text.lower():
        return Case.LOWER
    if text[1:] == text[1:].lower():
        return Case.CAPITALIZED
    return Case.UPPER if text.isupper() else Case.MIXED


def capitalized(text: str) -> str:
    return text[:1].title() + text[1:]


def cased_like(source: str, form: str) -> str:
    """The lower-case form, written with the source's capitals."""
    if form == lookup_key(source):
        return source
    if case_of(source) == Case.UPPER:
        return form.upper()
    return capitalized(form) if source[:1].isupper() else form


def unstretched(text: str, keep: int) -> str:
    """Shorten each run of three or more equal letters to `keep` of them."""
    return _STRETCHED.sub(lambda run: run[1] * keep, text)


def is_stretched(text: str) -> bool:
    """Whether a letter is repeated more often than any orthography, or Roman numeral, has it."""
    return any(len(run[0]) > 4 for run in _STRETCHED.finditer(text))


def plain(source: str) -> str:
    """What the character models read: `Bitteeeee` as `bitteee`."""
    return unstretched(lookup_key(source), 3)


def skeleton(text: str) -> str:
    """Only the bare letters, none of them doubled: `Grüezi-Wooohl` as `grueziwohl`."""
    letters = _NOT_A_LETTER.sub("", unicodedata.normalize("NFKD", text).casefold())
    return _DOUBLED.sub("", letters)


def skeletons(texts: Sequence[str]) -> list[str]:
    """The skeleton of each text, several times faster than one at a time."""
    lines = "\n".join([text.replace("\n", " ") for text in texts])
    return skeleton(lines).split("\n") if texts else []


def diacritics(text: str) -> int:
    return 0 if text.isascii() else len(_MARK.findall(unicodedata.normalize("NFD", text)))


def scripts(characters: Iterable[str]) -> set[str]:
    """The scripts of the letters, as the first word of their Unicode names."""
    return {unicodedata.name(c, "").partition(" ")[0] for c in set(characters) if c.isalpha()}
