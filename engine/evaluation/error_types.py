"""The eight error types of Ljubešić et al. (2016), and the rules that tell some of them."""

import unicodedata
from collections.abc import Callable
from enum import StrEnum

from rapidfuzz.distance import Prefix

from engine.core.units import lookup_key

SHORTEST_STEM = 3
LONGEST_ENDING = 3


class ErrorType(StrEnum):
    """The paper's types, and `LEX` for an error that is `LEX-D` or `LEX-S`.

    Only a person can tell those two apart, or see that a word is foreign.
    """

    FOREIGN = "XF"
    TRANSLITERATION = "TR"
    WORD_BOUNDARY = "WB"
    ENDING = "END"
    OTHER_WORD = "LEX"
    OTHER_PART_OF_SPEECH = "LEX-D"
    SAME_PART_OF_SPEECH = "LEX-S"
    NOT_A_WORD = "VAL"
    OTHER = "OTH"


LABELS = {
    ErrorType.FOREIGN: "Foreign word corrupted",
    ErrorType.TRANSLITERATION: "Transliteration or diacritics",
    ErrorType.WORD_BOUNDARY: "Word boundary",
    ErrorType.ENDING: "Inflectional ending",
    ErrorType.OTHER_WORD: "Another word, part of speech not judged",
    ErrorType.OTHER_PART_OF_SPEECH: "Another word, different part of speech",
    ErrorType.SAME_PART_OF_SPEECH: "Another word, same part of speech",
    ErrorType.NOT_A_WORD: "Not a word",
    ErrorType.OTHER: "Other, or several errors",
}


def error_type(gold: str, predicted: str, is_word: Callable[[str], bool]) -> ErrorType:
    """The type of a wrong prediction; `is_word` is asked about lower-cased words."""
    wanted, got = lookup_key(gold).split(), lookup_key(predicted).split()
    if wanted == got:
        return ErrorType.OTHER
    if "".join(wanted) == "".join(got):
        return ErrorType.WORD_BOUNDARY
    if len(wanted) != len(got):
        return ErrorType.OTHER
    types = {_word_error(a, b, is_word) for a, b in zip(wanted, got, strict=True) if a != b}
    return types.pop() if len(types) == 1 else ErrorType.OTHER


def _word_error(gold: str, predicted: str, is_word: Callable[[str], bool]) -> ErrorType:
    if not any(map(str.isalpha, gold)) or not any(map(str.isalpha, predicted)):
        return ErrorType.OTHER
    if _plain_letters(gold) == _plain_letters(predicted):
        return ErrorType.TRANSLITERATION
    stem = Prefix.similarity(gold, predicted)
    if stem >= SHORTEST_STEM and max(len(gold), len(predicted)) - stem <= LONGEST_ENDING:
        return ErrorType.ENDING
    return ErrorType.OTHER_WORD if is_word(predicted) else ErrorType.NOT_A_WORD


def _plain_letters(word: str) -> str:
    """Without diacritics, and with letters such as ſ and ß spelled out."""
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
