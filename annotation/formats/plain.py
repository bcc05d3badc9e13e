"""Reads plain text: a message per line."""

from collections.abc import Iterator

from annotation.formats.messages import from_text
from annotation.formats.records import MessageRecord
from annotation.formats.source import Source


def read(source: Source) -> Iterator[MessageRecord]:
    for number, line in source.lines():
        if line and not line.isspace():
            yield from_text(line, number)
