"""Imports files, all or nothing.

Params: `files`, each with its `name` and either the `upload` in storage or a local `path`, and
with `mode`, `split` and the reader's `options`.
"""

import contextlib
import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from annotation.errors import Refusal
from annotation.formats.reading import ReadOptions, read
from annotation.formats.records import FormatError, MessageRecord
from annotation.jobs.attempt import Attempt
from annotation.models import Document
from annotation.services import passages
from annotation.services.files import local_path
from annotation.services.importing import FileImport, Mode, refuse_duplicate
from annotation.services.tidying import delete_documents, forget_uploads, let_others_write

# Small enough that a save never waits long for SQLite's write lock.
CHUNK_TOKENS = 4000


def run(attempt: Attempt) -> None:
    files = attempt.params["files"]
    written = attempt.job.documents.filter(state=Document.State.HIDDEN)
    try:
        delete_documents(written.all())  # Left by an attempt whose worker died.
        results = [_import(attempt, file, index, len(files)) for index, file in enumerate(files)]
        with attempt.fenced():
            written.update(state=Document.State.READY)
            attempt.finish(files=results)
    except Exception:
        # Raises if the job is no longer ours; the next attempt or the sweep then cleans up.
        with attempt.fenced():
            forget_uploads(attempt.job)
        delete_documents(written.all())
        raise
    forget_uploads(attempt.job)


def _import(attempt: Attempt, file: dict[str, Any], index: int, total: int) -> dict[str, Any]:
    name = file["name"]
    local = local_path(file["upload"]) if "upload" in file else contextlib.nullcontext(file["path"])
    with local as path:
        with Path(path).open("rb") as content:
            digest = hashlib.file_digest(content, "sha256").hexdigest()
        refuse_duplicate(attempt.corpus, name, digest)
        try:
            reading = read(Path(path), ReadOptions(**file.get("options", {})), name=name)
            writer = FileImport(
                job=attempt.job,
                corpus=attempt.corpus,
                title=reading.title,
                digest=digest,
                format=reading.format,
                mode=Mode(file.get("mode", Mode.GOLD)),
                split=file.get("split", ""),
            )
            for chunk in _chunks(passages.cut(reading)):
                with attempt.fenced():
                    writer.write(chunk)
                attempt.progress((index + reading.progress) / total, f"Importing {reading.title}")
                let_others_write()
        except FormatError as error:
            raise Refusal(f"{name}: {error}") from error
    if not any(document.message_count for document in writer.documents):
        raise Refusal(f"{name} holds no text to normalize.")
    return {
        "name": reading.title,
        "format": reading.format,
        "documents": len(writer.documents),
        "messages": sum(document.message_count for document in writer.documents),
        "tokens": sum(document.token_count for document in writer.documents),
        "gold_messages": writer.gold_messages,
        "warnings": reading.warnings,
    }


def _chunks(cut: Iterable[list[MessageRecord]]) -> Iterator[list[list[MessageRecord]]]:
    chunk, size = [], 0
    for passage in cut:
        chunk.append(passage)
        size += sum(1 + len(record.spans) + 2 * len(record.units) for record in passage)
        if size >= CHUNK_TOKENS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
