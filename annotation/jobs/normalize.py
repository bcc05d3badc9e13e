"""Exports a whole corpus: gold where there is gold, and marked machine output elsewhere.

It runs twice: to start the chunks, and to join their parts. See `services.normalizing`.
"""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from django.core.files.storage import default_storage

from annotation.formats.records import MessageRecord, UnitRecord
from annotation.formats.writing import WRITERS, write
from annotation.jobs.attempt import Attempt
from annotation.models import Job, Message, Revision
from annotation.selectors import exports
from annotation.services import normalizing
from annotation.services.files import scratch_folder, store_file


def run(attempt: Attempt) -> None:
    job = attempt.job
    chunks = list(normalizing.chunks(job))
    if chunks and all(chunk.state == Job.State.DONE for chunk in chunks):
        _export(attempt, [chunk.result["part"] for chunk in chunks])
        normalizing.delete_chunks(job)
        return
    with attempt.fenced():
        normalizing.queue_chunk(job, job.params["documents"][0], 0)
        normalizing.wait_for_chunks(job)


def _export(attempt: Attempt, parts: list[str]) -> None:
    format, number = attempt.params["format"], attempt.params["model"]
    name = f"{attempt.corpus.slug}-model-{number}.{WRITERS[format].extension}"
    model = f"model {number}"
    counts = Counter({"gold_messages": 0, "machine_messages": 0})

    def records() -> Iterator[MessageRecord]:
        for index, part in enumerate(parts):
            for record in _records(part, model):
                attempt.progress(index / len(parts), "Writing the export")
                counts["machine_messages" if record.units[0].machine else "gold_messages"] += 1
                yield record

    with scratch_folder() as scratch, (scratch / name).open("w+b") as out:
        write(format, records(), out, replace(exports.header(attempt.corpus), models=(model,)))
        out.seek(0)
        file = store_file("exports", out)
    try:
        attempt.finish(file=file, name=name, model=number, **counts)
    except BaseException:
        default_storage.delete(file)
        raise


def _records(part: str, model: str) -> Iterator[MessageRecord]:
    with default_storage.open(part) as stored:
        rows = [json.loads(line) for line in stored]
    for start in range(0, len(rows), exports.BATCH):
        batch = dict(rows[start : start + exports.BATCH])
        messages = Message.objects.select_related("document").in_bulk(batch)
        gold = Revision.objects.in_bulk([pk for pk in batch.values() if isinstance(pk, int)])
        # A message that was deleted in the meantime is simply missing.
        for pk, units in batch.items():
            if pk in messages and isinstance(units, list):
                machine = tuple(
                    UnitRecord(a, b, target, resp=model, machine=True, confidence=confidence)
                    for a, b, target, confidence in units
                )
                yield exports.message_record(messages[pk], machine)
            elif pk in messages and (revision := gold.get(units)):
                units = exports.unit_records(revision)
                yield exports.message_record(messages[pk], units, revision.language)
