"""Reads and writes TSV: source, tab, normalization, with no quoting at all."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import BinaryIO

from annotation.formats.headers import (
    HEAD_ROWS,
    Row,
    doubtful_header,
    find_header,
    find_title,
    is_comment,
)
from annotation.formats.messages import one_line
from annotation.formats.records import Header, Kind, MessageRecord, UnitRecord
from annotation.formats.source import Source
from annotation.formats.unit_rows import GOLD, MACHINE, UNDECIDED

_NAMES = ["source", "normalization", "status", "resp", "confidence"]


def rows(source: Source, tracked: bool) -> Iterator[Row]:
    for number, line in source.lines(tracked=tracked):
        yield number, line.split("\t")


def status(unit: UnitRecord) -> str:
    return UNDECIDED if unit.target is None else MACHINE if unit.machine else GOLD


def write(records: Iterable[MessageRecord], out: BinaryIO, header: Header) -> None:
    marked = bool(header.models)
    messages = (_message(r, marked) for r in records if r.spans and r.kind == Kind.TEXT)
    first = list(islice(messages, HEAD_ROWS // 2))
    head = list(enumerate(islice(chain.from_iterable(first), HEAD_ROWS), 1))
    # A real header keeps a reader from taking the first words for one.
    if marked or find_header(head) or find_title(head) or doubtful_header(head):
        first.insert(0, [_NAMES if marked else _NAMES[:2]])
    for message in chain(first, messages):
        out.write("".join(["\t".join(cells) + "\n" for cells in message]).encode())


def _message(record: MessageRecord, marked: bool) -> list[list[str]]:
    if not record.units and not marked:
        return [*([token] for token in record.tokens), [""]]
    rows = []
    tokens = record.tokens
    for unit in record.covering_units():
        words, source = tokens[unit.start : unit.end], one_line(record.source(unit))
        # Tokens that touch in the text would come back as one.
        source = source if source.split() == words else " ".join(words)
        cells = [source, one_line(unit.target or "")]
        if marked:
            confidence = "" if unit.confidence is None else str(unit.confidence)
            rows.append([*cells, status(unit), one_line(unit.resp), confidence])
        elif status(unit) == GOLD:
            rows.append([f" {cells[0]}", ""] if is_comment(cells) else cells)
        else:
            # Without columns to mark it, machine output would pass for gold.
            rows.extend([word] for word in words)
    return [*rows, [""]]
