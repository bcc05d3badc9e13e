"""Writes a stream of messages in any writable format."""

from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import BinaryIO

from annotation.formats.records import FormatError, Header, MessageRecord


@dataclass(frozen=True, slots=True)
class Writer:
    """`extension` has no dot. `module` is imported on use and has a function `write`."""

    label: str
    extension: str
    content_type: str
    module: str


_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
WRITERS = {
    "tsv": Writer("TSV", "tsv", "text/tab-separated-values; charset=utf-8", "tsv"),
    "tei": Writer("TEI P5", "xml", "application/tei+xml", "tei_writing"),
    "jsonl": Writer("JSON Lines", "jsonl", "application/jsonl; charset=utf-8", "jsonl"),
    "conllu": Writer("CoNLL-U", "conllu", "text/plain; charset=utf-8", "conllu"),
    "xlsx": Writer("Excel", "xlsx", _WORKBOOK, "workbook"),
}
_NO_HEADER = Header()


def write(
    format: str, records: Iterable[MessageRecord], out: BinaryIO, header: Header = _NO_HEADER
) -> None:
    """Pass over `records` once. `out` may be a pipe, and stays open."""
    if format not in WRITERS:
        raise FormatError(f"Cannot write {format!r}. Choose one of {', '.join(WRITERS)}.")
    import_module(f"annotation.formats.{WRITERS[format].module}").write(records, out, header)
