"""Reads a table with a row per unit: groups the rows into messages."""

from collections.abc import Iterator
from typing import NamedTuple

from annotation.formats.headers import HEAD_ROWS, filled
from annotation.formats.messages import Pair, from_pairs, probability, spells
from annotation.formats.records import FormatError, MessageRecord, OptionNeeded
from annotation.formats.tables import Table

GOLD, MACHINE, UNDECIDED = "gold", "machine", "undecided"
_UNBROKEN_ROWS = 120
_SHORTEST, _CLAUSE, _LONGEST = 6, 30, 60
_EMPTY_MEANS = {
    "undecided": "is left undecided",
    "empty": "is read as deliberately empty",
}


class _Unit(NamedTuple):
    line: int
    cells: list[str]
    pair: Pair


def read_unit_rows(table: Table) -> Iterator[MessageRecord]:
    roles = table.layout.roles
    unused = [
        str(c.number)
        for c in table.layout.columns[: table.layout.width]
        if c.samples and not c.role
    ]
    if unused:
        table.source.warn(f"These columns were left out: {', '.join(unused)}.")
    described = bool(roles.keys() - {"source", "target"})
    for units in _messages(table):
        pairs = [unit.pair for unit in units]
        line, cells, _ = units[0]
        if table.source.options.missing == "joined":
            pairs = _joined(pairs)
        if not described:
            yield from_pairs(pairs, line)
            continue
        text = table.cell(cells, "text")
        fields = table.fields(line, cells, others=False)
        yield from_pairs(pairs, line, text if spells(text, pairs) else None, **fields)


def _messages(table: Table) -> Iterator[list[_Unit]]:
    """A message ends where its number, text, speaker or document changes.

    Unless messages are numbered, it also ends at a blank row.
    """
    roles = table.layout.roles
    keys: list[str] = [role for role in ("message", "text", "speaker", "document") if role in roles]
    lines = [line for line, _ in filled(table.head) if line > table.layout.skip]
    blanks = (line for line, cells in table.head if not "".join(cells).strip())
    has_breaks = keys or any(lines[0] < line < lines[-1] for line in blanks if lines)
    cutting = unbroken = not has_breaks and len(lines) > _UNBROKEN_ROWS
    run: list[_Unit] = []
    for unit in _units(table):
        if unit is None and "message" in roles:
            continue
        if run and (unit is None or (keys and _starts_anew(table, keys, run[0], unit))):
            yield from _cut(table, run) if cutting else [run]
            run, cutting = [], unbroken
        if unit is not None:
            run.append(unit)
            if len(run) > HEAD_ROWS and "message" not in keys:
                *whole, run = _cut(table, run)
                cutting = True
                yield from whole
            elif len(run) > 50 * HEAD_ROWS:
                raise FormatError("The message has more than 100,000 rows.", run[0].line)
    if run:
        yield from _cut(table, run) if cutting else [run]


def _starts_anew(table: Table, keys: list[str], first: _Unit, unit: _Unit) -> bool:
    # People often fill in these cells only on a message's first row.
    return any(
        table.cell(unit.cells, key).strip() not in ("", table.cell(first.cells, key).strip())
        for key in keys
    )


def _cut(table: Table, run: list[_Unit]) -> list[list[_Unit]]:
    table.source.warn("Rows without message breaks were cut into messages at sentence ends.")
    pieces: list[list[_Unit]] = [[]]
    for unit in run:
        piece = pieces[-1]
        last = piece[-1].pair.source if piece else ""
        ends = (len(piece) >= _SHORTEST and not last.strip(".!?…")) or (
            len(piece) >= _CLAUSE and last in ",;:/"
        )
        continues = unit.pair.target == "" or unit.pair.source in ".!?,;:)»“"
        if (ends and not continues) or len(piece) >= _LONGEST:
            pieces.append([])
        pieces[-1].append(unit)
    return pieces


def _units(table: Table) -> Iterator[_Unit | None]:
    """The unit in each row, and None for each blank row."""
    roles, source = table.layout.roles, table.source
    missing = source.options.missing
    blank_template = not any(c.samples for c in table.layout.columns if c.role == "target")
    default = "undecided" if table.spreadsheet or blank_template else "empty"
    at, target_at = roles["source"], roles.get("target")
    marked = "status" in roles or "resp" in roles
    rows = empty = first_empty = 0
    for line, cells in table.data():
        if not cells:
            yield None
            continue
        rows += 1
        word = cells[at].strip() if at < len(cells) else ""
        if not word:
            raise FormatError(f"The source cell (column {at + 1}) is empty.", line)
        if "\n" in word and not marked:
            raise FormatError("The source cell holds a line break. Is a quote left open?", line)
        has_cell = target_at is not None and target_at < len(cells)
        target: str | None = table.cell(cells, "target").strip()
        status = table.cell(cells, "status").strip().lower() if marked else ""
        if status == UNDECIDED:
            # A person has filled in the cell of an exported workbook.
            target = target or None
        elif not target and status not in (GOLD, MACHINE):
            meaning = missing or (default if has_cell else "undecided")
            if target_at is None:
                meaning = "unchanged" if missing == "unchanged" else "undecided"
            elif not has_cell and " " in word and not table.spreadsheet and not missing:
                raise FormatError("A tab must stand between source and normalization.", line)
            elif not missing and not blank_template:
                source.warn(f"A missing normalization {_EMPTY_MEANS[meaning]} (--missing).", line)
                empty += meaning == "empty"
                first_empty = first_empty or line
            target = {"undecided": None, "unchanged": word}.get(meaning, "")
        if not marked:
            yield _Unit(line, cells, Pair(word, target))
            continue
        resp, confidence = table.cell(cells, "resp"), probability(table.cell(cells, "confidence"))
        yield _Unit(line, cells, Pair(word, target, "", resp, status == MACHINE, confidence))
    if empty >= 10 and empty * 4 > rows:
        raise OptionNeeded(
            f"{empty:,} of {rows:,} rows have an empty normalization. Say whether such a row is "
            "undecided, unchanged, empty or joined to the row above (--missing).",
            first_empty,
            option="missing",
        )


def _joined(pairs: list[Pair]) -> list[Pair]:
    joined: list[Pair] = []
    for pair in pairs:
        if pair.target == "" and joined and joined[-1].target:
            joined[-1] = joined[-1]._replace(source=f"{joined[-1].source} {pair.source}")
        else:
            joined.append(pair)
    return joined
