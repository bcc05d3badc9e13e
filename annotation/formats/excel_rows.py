"""Reads the rows of an Excel workbook as text."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import date, datetime, time
from itertools import islice
from typing import Any, NamedTuple

from openpyxl import load_workbook

from annotation.formats.headers import Row, filled, find_header
from annotation.formats.records import FormatError
from annotation.formats.source import Source

_ESCAPE = re.compile(r"_x(?![dD][89a-fA-F])([0-9A-Fa-f]{4})_")
_SHEET_ROWS = 1_048_576
_HEAD_ROWS = 50

# openpyxl remarks on the styles and extensions that it drops, none of which is text.
warnings.filterwarnings("ignore", module="openpyxl")


def rows(source: Source, tracked: bool) -> Iterator[Row]:
    """The table on the first sheet with a known header, and on the sheets with the same header."""
    try:
        with source.open() as stream:
            book = load_workbook(stream, read_only=True, data_only=True, keep_links=False)
            with closing(book):
                yield from _book_rows(book, source, tracked)
    except FormatError:
        raise
    # openpyxl reports damage with whichever exception its parsing happens to meet.
    except Exception as error:
        raise FormatError("The workbook is damaged, or is not an .xlsx file.") from error


class _Sheet(NamedTuple):
    cells: Any
    header: Row | None
    stated_rows: int
    filled_rows: int
    width: int

    def rank(self) -> tuple[bool, bool, int]:
        visible = self.cells.sheet_state == "visible"
        return visible, self.header is not None, 0 if self.header else self.filled_rows

    def continues(self, other: "_Sheet") -> bool:
        same = self.header and other.header and self.header[1] == other.header[1]
        return self is other or bool(same and self.cells.sheet_state == "visible")


def _book_rows(book: Any, source: Source, tracked: bool) -> Iterator[Row]:
    sheets = [sheet for sheet in map(_look_at, book.worksheets) if sheet.filled_rows]
    if not sheets:
        return
    main = max(sheets, key=_Sheet.rank)
    chosen = [sheet for sheet in sheets if sheet.continues(main)]
    if tracked and len(chosen) < len(sheets):
        source.warn(f"Read {len(chosen)} of {len(sheets)} sheets; the others have other columns.")
    total, before = sum(sheet.stated_rows for sheet in chosen), 0
    for sheet in chosen:
        number = 0
        skip = sheet.header[0] if sheet.header and before else 0
        for number, cells in _sheet_rows(sheet.cells, strict=tracked):
            if tracked:
                source.progress = (before + number) / total
            if number > skip:
                yield before + number, cells + [""] * (sheet.width - len(cells))
        before += number


def _look_at(cells: Any) -> _Sheet:
    stated_rows = cells.max_row or _SHEET_ROWS
    # Some programs state a wrong size, which would cut the table short.
    cells.reset_dimensions()
    head = list(islice(_sheet_rows(cells, strict=False), _HEAD_ROWS))
    width = max((len(row) for _, row in head), default=0)
    return _Sheet(cells, find_header(head), stated_rows, len(filled(head)), width)


def _sheet_rows(sheet: Any, *, strict: bool) -> Iterator[Row]:
    for number, row in enumerate(sheet.iter_rows(), 1):
        if number > _SHEET_ROWS:
            raise FormatError(f"A sheet has more than Excel's {_SHEET_ROWS:,} rows.")
        for cell in row if strict else ():
            if cell.data_type == "e":
                raise FormatError(
                    f"Cell {cell.coordinate} holds the error {cell.value}. Excel may have taken "
                    "its text for a formula: format it as text and type it again.",
                    number,
                )
        yield number, [_text(cell.value) for cell in row] or [""]


def _text(value: object) -> str:
    if isinstance(value, str):
        return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime | date | time):
        return value.isoformat()
    return "" if value is None else str(value)
