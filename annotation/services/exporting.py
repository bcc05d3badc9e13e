"""Writes a corpus to a file."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from typing import BinaryIO

from django.contrib.auth.models import User

from annotation.formats.records import MessageRecord
from annotation.formats.variants import apply_variants
from annotation.formats.writing import write
from annotation.models import Corpus, Job
from annotation.selectors import exports
from annotation.selectors.quality import quality_statement
from annotation.services.jobs import enqueue


def start_export(corpus: Corpus, format: str, selection: exports.Selection, by: User) -> Job:
    exports.require_exportable(corpus, selection, by)
    params = {"format": format, "selection": asdict(selection)}
    return enqueue(Job.Kind.EXPORT, corpus, params, by=by)


def write_export(
    corpus: Corpus,
    format: str,
    selection: exports.Selection,
    out: BinaryIO,
    progress: Callable[[float, str], None],
    reader: User | None = None,
) -> int:
    """Return the number of messages written."""
    exports.require_exportable(corpus, selection, reader)
    revisions = exports.snapshot(corpus, selection, reader)

    def records() -> Iterator[MessageRecord]:
        for index, record in enumerate(exports.records(revisions)):
            progress(index / len(revisions), "Exporting")
            yield record

    varied = apply_variants(records(), selection.emoji, selection.drop_links)
    header = exports.header(corpus)
    # The statement is about the gold, so one person's version does not carry it.
    if format == "tei" and not selection.person:
        header = replace(header, quality_statement=quality_statement(corpus))
    write(format, varied, out, header)
    return len(revisions)
