"""Writes an evaluation report as an Excel workbook, a sheet per table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, BinaryIO

from annotation.formats.workbook import CELL_CHARACTERS, Cell, Sheet, write_sheets

Rows = Sequence[Mapping[str, Any]]


def write_report(
    report: Mapping[str, Any], about: Sequence[tuple[str, Any]], out: BinaryIO
) -> None:
    """`about` goes first: what the model is and what its scores rest on."""
    write_sheets((_sheet(name, rows) for name, rows in _tables(report, about) if rows), out)


def _sheet(name: str, rows: Rows) -> Sheet:
    header = [column.replace("_", " ") for column in rows[0]]
    return Sheet(name, header, ([*map(_cell, row.values())] for row in rows))


def _cell(value: Cell) -> Cell:
    if isinstance(value, str):
        # One huge token in an error's context must not cost the whole report.
        return value[:CELL_CHARACTERS]
    return round(value, 4) if isinstance(value, float) else value


def _tables(
    report: Mapping[str, Any], about: Sequence[tuple[str, Any]]
) -> Iterator[tuple[str, Rows]]:
    yield "About", [{"item": item, "value": value} for item, value in about]
    if "scores" not in report:
        return
    yield (
        "Scores",
        [
            {"system": system, "score": name, **estimate}
            | {"p_against_lookup": report["p_values"][name] if system == "model" else None}
            for system, scores in report["scores"].items()
            for name, estimate in scores.items()
        ],
    )
    for kind, groups in report["breakdowns"].items():
        yield f"By {kind}", groups
    yield "Candidates", report["top_k"]
    yield "Calibration", report["calibration"]["bins"]
    yield "Doubts", report["doubt"]
    yield "Learning curve", report["learning_curve"]
    yield "Error types", report["error_types"]
    yield "Confusions", report["confusions"]
    yield "Errors", report["errors"]
