"""The `convert` command: any readable format to any writable one, with no database."""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from annotation.formats.reading import Reading, read
from annotation.formats.records import FormatError, Header, MessageRecord
from annotation.formats.writing import WRITERS, write
from annotation.management.read_options import add_read_arguments, read_options
from annotation.terminal import progress_bar, whole_output

HELP = "Convert a file to another format."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--to", required=True, choices=list(WRITERS), help="the format to write")
    parser.add_argument("--output", "-o", type=Path, help="where to write (default: stdout)")
    add_read_arguments(parser)


def run(options: argparse.Namespace) -> None:
    if options.output and options.output.exists() and options.output.samefile(options.file):
        raise FormatError("The output would overwrite the file that is being converted.")
    chosen = replace(read_options(options), pseudonymize=bool(options.pseudonymize))
    reading = read(options.file, chosen)
    with whole_output(options.output, options.to) as out:
        _convert(reading, options.to, out)
    for warning in reading.warnings:
        print(f"Warning: {warning}", file=sys.stderr)


def _convert(reading: Reading, format: str, out: BinaryIO) -> None:
    models: set[str] = set()
    write(format, _watched(reading, models), out, Header(title=reading.title))
    # Only now is it known that the TSV needs its columns for machine output.
    if models and format == "tsv":
        out.seek(0)
        out.truncate()
        write(format, reading, out, Header(models=tuple(sorted(models))))


def _watched(reading: Reading, models: set[str]) -> Iterator[MessageRecord]:
    """Note the models, and show progress."""
    with progress_bar() as show:
        for count, record in enumerate(reading, 1):
            models.update(unit.resp for unit in record.units if unit.machine)
            if count % 1000 == 0:
                show(reading.progress, "Converting")
            yield record
