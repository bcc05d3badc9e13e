"""Turns the rows of a TSV file, a CSV file or a workbook into messages."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cached_property
from itertools import islice
from typing import Any

from annotation.formats import dates
from annotation.formats.columns import ask_columns, find_layout
from annotation.formats.headers import HEAD_ROWS, Row, filled, is_comment
from annotation.formats.messages import from_text
from annotation.formats.records import FormatError, Kind, MessageRecord
from annotation.formats.source import Source

# A stray cell is a blemish in a large table, and a sign of a misread in a small one.
_ROWS_PER_STRAY = 1000
_KINDS = {kind.value: kind for kind in Kind}


class Table:
    """`rows(tracked)` starts a pass over the file; a tracked one reports progress and warns."""

    def __init__(
        self, source: Source, rows: Callable[[bool], Iterator[Row]], *, spreadsheet: bool
    ) -> None:
        self.source = source
        self.spreadsheet = spreadsheet
        self._rows = rows
        self.head = list(islice(rows(False), HEAD_ROWS))
        self.layout = find_layout(self.head, source.options.columns, spreadsheet=spreadsheet)

    def data(self) -> Iterator[Row]:
        """The rows below the header. A blank row has no cells."""
        layout, source = self.layout, self.source
        for line, _ in filled(self.head):
            if line < layout.skip + (not layout.header):
                source.warn("Read as a title above the table, and left out.", line)
        header = list(layout.header)
        comments = "source" in layout.roles
        strays = count = first_stray = 0
        for line, cells in self._rows(True):
            if line <= layout.skip or cells == header:
                continue
            if not "".join(cells).strip():
                yield line, []
                continue
            if comments and is_comment(cells):
                source.warn("Read as a comment, and left out.", line)
                continue
            count += 1
            if len(cells) > layout.width and "".join(cells[layout.width :]).strip():
                source.warn(f"Cells after column {layout.width} were left out.", line)
                strays += 1
                first_stray = first_stray or line
            yield line, cells
        if strays * _ROWS_PER_STRAY > count and not source.options.columns:
            cause = f"The row has more cells than the table's {layout.width} columns."
            raise ask_columns(cause, first_stray, layout.columns)

    def cell(self, cells: list[str], role: str) -> str:
        index = self.layout.roles.get(role, len(cells))
        return cells[index] if index < len(cells) else ""

    def fields(self, line: int, cells: list[str], *, others: bool) -> dict[str, Any]:
        """What a row says about its message; with `others`, unassigned columns are metadata."""
        metadata = {
            column.name or f"column {column.number}": cell
            for column, cell in zip(self.layout.columns, cells, strict=False)
            if others and cell and column.role not in _DESCRIBING
        }
        written = self._written_time(cells)
        time = self._time(written, line) if written else None
        if written and time is None:
            self.source.warn("The time is in no known form and was kept as metadata.", line)
            metadata["time"] = written
        kind = self.cell(cells, "kind").strip()
        if kind and kind.lower() not in _KINDS:
            metadata["kind"] = kind
        fields = {role: self.cell(cells, role).strip() for role in _LABELS}
        kind = _KINDS.get(kind.lower(), Kind.TEXT)
        return {**fields, "time": time, "kind": kind, "metadata": metadata}

    def _written_time(self, cells: list[str]) -> str:
        date, time = self.cell(cells, "date").strip(), self.cell(cells, "time").strip()
        return f"{date.removesuffix('T00:00:00')} {time}".strip()

    def _time(self, written: str, line: int) -> datetime | None:
        if time := dates.unambiguous_time(written):
            return time
        match = dates.NUMERIC_TIME.fullmatch(written)
        return dates.to_time(match, self._date_order, line) if match else None

    @cached_property
    def _date_order(self) -> str:
        found = (
            (line, match)
            for line, cells in self._rows(False)
            if line > self.layout.skip
            and (match := dates.NUMERIC_TIME.fullmatch(self._written_time(cells)))
        )
        return dates.settle_order(found, self.source.options.date_order)


_LABELS = ("speaker", "language", "document")
_DESCRIBING = {"text", "time", "date", "kind", *_LABELS}


def read_message_rows(table: Table) -> Iterator[MessageRecord]:
    if "target" in table.layout.roles:
        table.source.warn("Normalizations of whole messages are kept as metadata, not as units.")
    needed = table.layout.roles["text"]
    for line, cells in table.data():
        text = table.cell(cells, "text")
        if text.strip():
            yield from_text(text, line, **table.fields(line, cells, others=True))
        elif 0 < len(cells) <= needed and not is_comment(cells):
            raise FormatError(f"The row ends before column {needed + 1}, the text.", line)
        elif cells:
            table.source.warn("The row has no text and was left out.", line)
