"""Writes an export into storage. Params: `format` and `selection`."""

from annotation.formats.writing import WRITERS
from annotation.jobs.attempt import Attempt
from annotation.selectors.exports import Selection
from annotation.services.exporting import write_export
from annotation.services.files import scratch_folder, store_file


def run(attempt: Attempt) -> None:
    format = attempt.params["format"]
    selection = Selection(**attempt.params.get("selection", {}))
    name = f"{attempt.corpus.slug}.{WRITERS[format].extension.lstrip('.')}"
    with scratch_folder() as scratch, (scratch / name).open("w+b") as out:
        messages = write_export(attempt.corpus, format, selection, out, attempt.progress)
        out.seek(0)
        attempt.finish(file=store_file("exports", out), name=name, messages=messages)
