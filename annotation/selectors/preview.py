"""What an import would store, read from the beginning of a file."""

import time
from dataclasses import dataclass, field
from pathlib import Path

from annotation.formats.reading import ReadOptions, read
from annotation.formats.records import Column, FormatError, MessageRecord, OptionNeeded

SHOWN_MESSAGES = 8
# Pseudonymizing begins with a pass over all that is read, which no deadline can cut short.
READ_MESSAGES = 10_000


@dataclass
class Preview:
    """The counts are lower bounds unless the file was read `whole`."""

    format: str = ""
    title: str = ""
    pseudonymized: bool = False
    columns: tuple[Column, ...] = ()
    first: list[MessageRecord] = field(default_factory=list)
    messages: int = 0
    tokens: int = 0
    normalized: int = 0
    machine: int = 0
    speakers: set[str] = field(default_factory=set)
    timed: bool = False
    whole: bool = False
    warnings: list[str] = field(default_factory=list)
    error: str = ""
    option_needed: str = ""

    def add(self, record: MessageRecord) -> None:
        if len(self.first) < SHOWN_MESSAGES:
            self.first.append(record)
        if record.kind == "text" and record.spans:
            self.messages += 1
            self.tokens += len(record.spans)
            self.normalized += any(unit.target is not None for unit in record.units)
            self.machine += any(unit.machine for unit in record.units)
        if record.speaker:
            self.speakers.add(record.speaker)
        self.timed |= record.time is not None


def preview(path: Path, name: str, options: ReadOptions, seconds: float) -> Preview:
    found = Preview()
    try:
        deadline = time.monotonic() + seconds
        reading = read(path, options, name=name, limit=READ_MESSAGES)
        found = Preview(reading.format, reading.title, reading.pseudonymized, reading.columns)
        for number, record in enumerate(reading, 1):
            found.add(record)
            enough = number == READ_MESSAGES or time.monotonic() > deadline
            if enough and len(found.first) == SHOWN_MESSAGES:
                break
        else:
            found.whole = True
        found.warnings = reading.warnings
    except FormatError as error:
        found.error = str(error)
        if isinstance(error, OptionNeeded):
            found.option_needed = error.option
            found.columns = error.columns or found.columns
    return found
