"""`normalize`: run a model folder over a file, with no database."""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import engine
from annotation.formats.records import Header, MessageRecord, UnitRecord
from annotation.formats.writing import write
from annotation.management.read_options import add_read_arguments
from annotation.terminal import progress_bar
from normapp.commands.examples import read_messages

HELP = "Normalize a file with a model folder, and write TSV to stdout."
BATCH_MESSAGES = 20_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", type=Path, metavar="DIR")
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument(
        "--keep-units", action="store_true", help="one output row per input row; no merges"
    )
    parser.add_argument(
        "--marked",
        action="store_true",
        help="add a header and columns that mark each row as machine output, with its confidence",
    )
    add_read_arguments(parser)


def run(options: argparse.Namespace) -> None:
    options.file.open("rb").close()
    model = engine.load(options.model)
    name = model.manifest["system"] if options.marked else ""
    with progress_bar() as show:
        messages = read_messages(options.file, options, show)
        records = _normalized(model, messages, options.keep_units, name)
        write("tsv", records, sys.stdout.buffer, Header(models=(name,) if name else ()))


def _normalized(
    model: engine.Model, messages: Iterator[MessageRecord], keep_units: bool, mark: str
) -> Iterator[MessageRecord]:
    while batch := list(islice(messages, BATCH_MESSAGES)):
        rows = [_rows(record, keep_units) for record in batch]
        suggested = model.suggest([sources for sources, _ in rows], merges=not keep_units)
        for record, (_, edges), suggestions in zip(batch, rows, suggested, strict=True):
            units = (
                UnitRecord(
                    edges[s.start],
                    edges[s.end],
                    s.candidates[0].target,
                    resp=mark,
                    machine=bool(mark),
                    confidence=round(s.confidence, 4),
                )
                for s in suggestions
            )
            yield replace(record, units=tuple(units))


def _rows(record: MessageRecord, keep_units: bool) -> tuple[list[str], list[int]]:
    """The strings that the model gets, and the token at which each begins."""
    tokens = record.tokens
    if not (keep_units and record.units):
        return tokens, list(range(len(tokens) + 1))
    sources = [" ".join(tokens[unit.start : unit.end]) for unit in record.units]
    return sources, [0, *(unit.end for unit in record.units)]
