"""Alignment units, and the annotated messages that the engine learns from."""

import unicodedata
from dataclasses import dataclass
from enum import StrEnum


class Shape(StrEnum):
    ONE_TO_ONE = "1:1"
    ONE_TO_MANY = "1:n"
    MANY_TO_ONE = "n:1"
    MANY_TO_MANY = "n:m"


@dataclass(frozen=True, slots=True)
class Unit:
    """The tokens `start` to `end - 1` and their normalization, which may be empty."""

    start: int
    end: int
    target: str

    @property
    def shape(self) -> Shape:
        several_words = len(self.target.split()) > 1
        if self.end - self.start > 1:
            return Shape.MANY_TO_MANY if several_words else Shape.MANY_TO_ONE
        return Shape.ONE_TO_MANY if several_words else Shape.ONE_TO_ONE


@dataclass(frozen=True, slots=True)
class Example:
    """One message with gold: its units cover every token once, in order."""

    tokens: tuple[str, ...]
    units: tuple[Unit, ...]
    speaker: str = ""
    document: str = ""

    @classmethod
    def from_pairs(cls, *pairs: tuple[str, str]) -> "Example":
        """Build from (source, normalization) pairs; a space in a source joins tokens."""
        tokens: list[str] = []
        units = []
        for source, target in pairs:
            start = len(tokens)
            tokens.extend(source.split(" "))
            units.append(Unit(start, len(tokens), target))
        return cls(tuple(tokens), tuple(units))

    def source(self, unit: Unit) -> str:
        return " ".join(self.tokens[unit.start : unit.end])

    def pairs(self) -> list[tuple[str, str]]:
        return [(self.source(unit), unit.target) for unit in self.units]


def lookup_key(text: str) -> str:
    """The form under which spellings are matched; `casefold` would merge ß with ss."""
    return unicodedata.normalize("NFC", text.lower())
