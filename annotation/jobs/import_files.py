"""Imports a batch of files, all or nothing."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Any

from annotation.errors import Refusal
from annotation.formats.reading import ReadOptions, read
from annotation.formats.records import FormatError, MessageRecord
from annotation.jobs.attempt import Attempt
from annotation.models import Document
from annotation.selectors.speakers import next_speaker_number
from annotation.services import passages
from annotation.services.importing import FileImport, Mode, unseen_digest
from annotation.services.retraining import retrain
from annotation.services.tidying import delete_documents, forget_uploads
from annotation.services.turns import let_others_write
from annotation.services.uploads import Choices, StagedFile, staged_files

# Small enough that a save never waits long for SQLite's write lock.
CHUNK_TOKENS = 4000


def run(attempt: Attempt) -> None:
    files = staged_files(attempt.params["batch"])
    written = attempt.job.documents.hidden()
    before = [0, *accumulate(file.size for file in files)]

    def report(index: int, fraction: float) -> None:
        step = f"Importing file {index + 1} of {len(files)}" if len(files) > 1 else "Importing"
        attempt.progress((before[index] + fraction * files[index].size) / (before[-1] or 1), step)

    try:
        delete_documents(written.all())  # Left by an attempt whose worker died.
        results = [
            _import(attempt, files[index], Choices(**choices), partial(report, index))
            for index, choices in enumerate(attempt.params["choices"])
        ]
        with attempt.fenced():
            written.update(state=Document.State.READY)
            if attempt.params["then_train"]:
                retrain(attempt.corpus, attempt.job.requested_by)
            attempt.finish(files=results)
    except Exception:
        # Raises if the job is no longer ours; the next attempt or the sweep then cleans up.
        with attempt.fenced():
            forget_uploads(attempt.job)
        delete_documents(written.all())
        raise
    forget_uploads(attempt.job)


def _import(
    attempt: Attempt, file: StagedFile, choices: Choices, report: Callable[[float], None]
) -> dict[str, Any]:
    # The job's error is stored, so a chat goes by its pseudonymous title as soon as it has one.
    name = file.name
    speaker = next_speaker_number(attempt.corpus)
    options = replace(ReadOptions(**choices.options), first_speaker=speaker)
    with file.on_disk() as path:
        try:
            reading = read(path, options, name=file.name)
            name = reading.title if reading.pseudonymized else name
            writer = FileImport(
                job=attempt.job,
                corpus=attempt.corpus,
                title=reading.title,
                digest=unseen_digest(attempt.corpus, name, path),
                format=reading.format,
                mode=Mode(choices.mode),
                split=choices.split,
            )
            for chunk in _chunks(passages.cut(reading)):
                with attempt.fenced():
                    writer.write(chunk)
                report(reading.progress)
                let_others_write()
            writer.close()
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
