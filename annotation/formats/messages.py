"""Builds message records from running text or from the units that a file lists."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from annotation.formats.limits import check_message
from annotation.formats.records import MessageRecord, UnitRecord
from engine.core.tokenizer import Span, token_spans

WORD = re.compile(r"\S+")


class Pair(NamedTuple):
    """A unit as files list it. White space in `source` separates its tokens."""

    source: str
    target: str | None = None
    provenance: str = ""
    resp: str = ""
    machine: bool = False
    confidence: float | None = None

    def unit(self, start: int, end: int) -> UnitRecord:
        return UnitRecord(start, end, *self[1:])


def from_text(text: str, line: int | None, **fields: Any) -> MessageRecord:
    check_message(len(text), line)
    return MessageRecord(text, tuple(token_spans(text)), **fields)


def from_pairs(
    pairs: Sequence[Pair], line: int | None, text: str | None = None, **fields: Any
) -> MessageRecord:
    """`text` must spell the pairs' sources; without it they are joined by single spaces."""
    if text is None:
        text = " ".join([pair.source for pair in pairs])
    check_message(len(text), line)
    spans: list[Span] = []
    units = []
    end = 0
    for pair in pairs:
        first = len(spans)
        for token in pair.source.split():
            start = text.index(token, end)
            end = start + len(token)
            spans.append((start, end))
        units.append(pair.unit(first, len(spans)))
    return MessageRecord(text, tuple(spans), informative(units), **fields)


def spells(text: str, pairs: Iterable[Pair]) -> bool:
    """Whether the text is the pairs' tokens with nothing but white space around them."""
    end = 0
    for pair in pairs:
        for token in pair.source.split():
            start = text.find(token, end)
            if start < 0 or text[end:start].strip():
                return False
            end = start + len(token)
    return not text[end:].strip()


def informative(units: Sequence[UnitRecord]) -> tuple[UnitRecord, ...]:
    """No units at all if they say no more than the tokens do."""
    if all(unit == UnitRecord(index, index + 1) for index, unit in enumerate(units)):
        return ()
    return tuple(units)


def gaps(record: MessageRecord) -> list[str]:
    """The white space before each token, and after the last."""
    edges = [0, *(edge for span in record.spans for edge in span), len(record.text)]
    return [record.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def probability(value: object) -> float | None:
    """A confidence as files give it, or None if it is no number from 0 to 1."""
    try:
        number = float(str(value).replace(",", "."))
    except ValueError:
        return None
    return number if 0 <= number <= 1 else None


def one_line(text: str) -> str:
    """The words of a cell, with the spaces between them as typed if they are plain spaces."""
    text = text.strip()
    return text if text.isprintable() else re.sub(r"[^\S ]", " ", text)
