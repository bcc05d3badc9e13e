"""Writes Excel workbooks in which every string is typed as text, never as a formula."""

import math
import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from xlsxwriter import Workbook

from annotation.formats.records import FormatError, Header, Kind, MessageRecord
from annotation.formats.tsv import status

Cell = str | int | float | None

SHEET_ROWS = 1_048_576
CELL_CHARACTERS = 32_767
_NOT_IN_NAME = str.maketrans(dict.fromkeys("[]:*?/\\'", " "))
_COLUMNS = ("message", "source", "normalization", "status", "resp", "confidence")
_COLUMNS_OF_MESSAGE = ("speaker", "time", "language", "document", "text")


@dataclass(frozen=True, slots=True)
class Sheet:
    """`rows` is passed over once. What does not fit continues on a sheet with the same header."""

    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]


def write_sheets(sheets: Iterable[Sheet], out: BinaryIO) -> None:
    """`out` may be a pipe."""
    # The folder takes the library's scratch files with it, also after an error.
    with TemporaryDirectory() as folder:
        path = Path(folder) / "book.xlsx"
        with Workbook(path, {"constant_memory": True, "tmpdir": folder, "use_zip64": True}) as book:
            for sheet in sheets:
                _write_sheet(book, sheet)
        with path.open("rb") as finished:
            shutil.copyfileobj(finished, out)


def _write_sheet(book: Any, sheet: Sheet) -> None:
    # The text format also keeps Excel from reading `=)` or `007` anew when a person edits the cell.
    text = book.add_format({"num_format": "@"})
    page, row = _add_page(book, sheet), 0
    for cells in sheet.rows:
        row += 1
        if row == SHEET_ROWS:
            page, row = _add_page(book, sheet), 1
        for column, cell in enumerate(cells):
            if isinstance(cell, str):
                if len(cell) > CELL_CHARACTERS:
                    limit = f"{CELL_CHARACTERS:,} characters"
                    raise FormatError(f"An Excel cell holds {limit} at most. Use another format.")
                if cell:
                    page.write_string(row, column, cell, text)
            elif cell is not None and math.isfinite(cell):
                page.write_number(row, column, cell)


def _add_page(book: Any, sheet: Sheet) -> Any:
    taken = {page.name.lower() for page in book.worksheets()}
    stem = " ".join(sheet.name.translate(_NOT_IN_NAME).split())[:26] or "Sheet"
    names = (stem if n == 1 else f"{stem} {n}" for n in range(1, len(taken) + 2))
    page = book.add_worksheet(next(name for name in names if name.lower() not in taken))
    bold = book.add_format({"bold": True, "num_format": "@"})
    page.freeze_panes(1, 0)
    page.set_column(0, max(0, len(sheet.header) - 1), 18)
    for column, name in enumerate(sheet.header):
        page.write_string(0, column, name, bold)
    return page


def write(records: Iterable[MessageRecord], out: BinaryIO, header: Header) -> None:
    write_sheets([Sheet("Units", _COLUMNS + _COLUMNS_OF_MESSAGE, _unit_rows(records))], out)


def _unit_rows(records: Iterable[MessageRecord]) -> Iterator[Sequence[Cell]]:
    texts = (record for record in records if record.spans and record.kind == Kind.TEXT)
    for number, record in enumerate(texts, 1):
        time = record.time.isoformat() if record.time else ""
        text = record.text if len(record.text) <= CELL_CHARACTERS else ""
        tokens = record.tokens
        for unit in record.covering_units():
            source = " ".join(tokens[unit.start : unit.end])
            confidence = "" if unit.confidence is None else str(unit.confidence)
            cells = [str(number), source, unit.target, status(unit), unit.resp, confidence]
            yield [*cells, record.speaker, time, record.language, record.document, text]
            text = ""
