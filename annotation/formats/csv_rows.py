"""Reads the rows of a CSV file, with whichever separator the spreadsheet chose."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from annotation.formats.headers import Row, filled, find_header, role_of
from annotation.formats.limits import MESSAGE_CHARACTERS
from annotation.formats.records import FormatError
from annotation.formats.source import Source

_SEPARATORS = "\t;,|"
# A lone surrogate occurs in no decoded line, so it leaves a single column whole.
_NO_SEPARATOR = "\ud800"
_DECLARATION = re.compile(r'"?sep=([\t;,|])"?', re.IGNORECASE)
_QUOTED = re.compile(r'(?<![^\t\n])"(?!\n)((?:[^"\t]|"")*+)"(?![^\t\n])')


def rows(source: Source, tracked: bool) -> Iterator[Row]:
    head = source.head
    separator = find_separator(head) or _NO_SEPARATOR
    lines = (line for _, line in source.lines(tracked=tracked))
    header = find_header(_sample(head, separator))
    padded = header is not None and all(cell[:1] in " " for cell in header[1][1:])
    for line, cells in _parse(lines, separator, padded):
        if line > 1 or not _DECLARATION.fullmatch(head[0]):
            yield line, cells


def find_separator(head: list[str]) -> str:
    """The separator that yields a header or, failing that, the most even table; "" for none."""
    if head and (declared := _DECLARATION.fullmatch(head[0])):
        return declared[1]
    if separator := header_separator(head):
        return separator
    if head and role_of(head[0]) in ("text", "source") and head[0].strip('"').isalpha():
        return ""
    evenness = {}
    for separator in _SEPARATORS:
        sample = filled(_sample(head, separator))
        widths = Counter(len(cells) for _, cells in sample if len(cells) > 1)
        evenness[separator] = max(widths.values(), default=0)
    best = max(evenness, key=evenness.__getitem__)
    return best if evenness[best] * 2 >= max(1, len(filled(_sample(head, best)))) else ""


def header_separator(head: list[str]) -> str:
    return next((mark for mark in _SEPARATORS if find_header(_sample(head, mark))), "")


def quoted_by_spreadsheet(head: list[str]) -> bool:
    """Whether tab-separated lines are quoted throughout, as Excel and R save them."""
    text = "\n".join(head)
    quoted = _QUOTED.findall(text)
    rest = _QUOTED.sub("", text)
    if not quoted or '"' in rest:
        return False
    # A spreadsheet quotes every cell, or else only those that need it.
    return not rest.strip() or any(re.search('[",;\n]', cell) for cell in quoted)


def _sample(head: list[str], separator: str) -> list[Row]:
    sample = []
    with suppress(FormatError):
        for row in _parse(head[:200], separator, padded=False):
            sample.append(row)
    return sample


def _parse(lines: Iterable[str], separator: str, padded: bool) -> Iterator[Row]:
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, strict=True, skipinitialspace=padded)
    start = 1
    try:
        for cells in reader:
            yield start, cells or [""]
            start = reader.line_num + 1
    except csv.Error as error:
        cause = "A quote is left open, or a quote inside a quoted cell is not doubled."
        if "field limit" in str(error):
            cause = f"A cell is longer than the limit of {MESSAGE_CHARACTERS:,} characters."
        raise FormatError(cause, start) from None
