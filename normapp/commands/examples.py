"""Reads files for the engine's commands."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from annotation.errors import Refusal
from annotation.formats.reading import read
from annotation.formats.records import FormatError, Kind, MessageRecord
from annotation.management.read_options import read_options
from engine import Example, Unit
from engine.training import Progress


def read_messages(
    path: Path, options: argparse.Namespace, progress: Progress | None = None
) -> Iterator[MessageRecord]:
    """The messages that have tokens. Nothing is stored, so only a request pseudonymizes them."""
    chosen = replace(read_options(options), pseudonymize=bool(options.pseudonymize))
    try:
        reading = read(path, chosen)
        for record in reading:
            if progress:
                progress(reading.progress, path.name)
            if record.kind == Kind.TEXT and record.spans:
                yield record
    except FormatError as error:
        raise Refusal(f"{path}: {error}") from error


def is_complete(record: MessageRecord) -> bool:
    return bool(record.units) and all(unit.target is not None for unit in record.units)


def is_gold(record: MessageRecord) -> bool:
    return is_complete(record) and not any(unit.machine for unit in record.units)


def as_example(record: MessageRecord) -> Example:
    units = tuple(Unit(unit.start, unit.end, unit.target or "") for unit in record.units)
    return Example(tuple(record.tokens), units, record.speaker, record.document)
