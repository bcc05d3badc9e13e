"""Writes an evaluation report as an Excel workbook, a sheet per table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import IO, Any

import xlsxwriter

Rows = Sequence[Mapping[str, Any]]
WIDEST = 420


def write_report(
    report: Mapping[str, Any], about: Sequence[tuple[str, Any]], out: IO[bytes]
) -> None:
    """`about` goes first: what the model is and what its scores rest on."""
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        bold, decimal = book.add_format({"bold": True}), book.add_format({"num_format": "0.000"})
        for title, rows in _tables(report, about):
            if not rows:
                continue
            sheet = book.add_worksheet(title)
            sheet.write_row(0, 0, [name.replace("_", " ") for name in rows[0]], bold)
            for number, row in enumerate(rows, 1):
                for column, value in enumerate(row.values()):
                    if isinstance(value, int | float):
                        sheet.write(number, column, value, decimal if value % 1 else None)
                    elif value is not None:
                        # `write` would take a text that starts with = for a formula.
                        sheet.write_string(number, column, str(value))
            sheet.freeze_panes(1, 0)
            sheet.autofit(WIDEST)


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
