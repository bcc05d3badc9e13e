"""Writes an export into storage. Params: `format` and `selection`."""

from django.core.files.storage import default_storage

from annotation.formats.writing import WRITERS
from annotation.jobs.attempt import Attempt, Superseded
from annotation.selectors.exports import Selection
from annotation.services.exporting import write_export
from annotation.services.files import scratch_folder, store_file


def run(attempt: Attempt) -> None:
    corpus, format = attempt.corpus, attempt.params["format"]
    selection = Selection(**attempt.params["selection"])
    stem = "-".join(filter(None, (corpus.slug, selection.person, selection.split)))
    with scratch_folder() as scratch, (scratch / "export").open("w+b") as out:
        reader = attempt.job.requested_by
        messages = write_export(corpus, format, selection, out, attempt.progress, reader)
        file = store_file("exports", out)
    try:
        attempt.finish(file=file, name=f"{stem}.{WRITERS[format].extension}", messages=messages)
    except Superseded:
        default_storage.delete(file)
        raise
