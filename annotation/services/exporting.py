"""Writes a corpus to a file."""

from collections.abc import Callable, Iterator
from typing import BinaryIO

from annotation.errors import Refusal
from annotation.formats.records import MessageRecord
from annotation.formats.writing import write
from annotation.models import Corpus
from annotation.selectors import exports


def write_export(
    corpus: Corpus,
    format: str,
    selection: exports.Selection,
    out: BinaryIO,
    progress: Callable[[float, str], None],
) -> int:
    """Return the number of messages written."""
    revisions = exports.snapshot(corpus, selection)
    if not revisions:
        raise Refusal("There is nothing to export yet: no message in this selection is finished.")

    def records() -> Iterator[MessageRecord]:
        for index, record in enumerate(exports.records(revisions)):
            progress(index / len(revisions), "Exporting")
            yield record

    write(format, records(), out, exports.header(corpus))
    return len(revisions)
