"""Trains a system on a corpus's gold and standard texts."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from django.core.files.storage import default_storage
from django.utils.text import slugify

from annotation.errors import Refusal
from annotation.jobs.attempt import Attempt
from annotation.models import Corpus
from annotation.selectors.training import GoldData, gold_data, wording
from annotation.services.files import scratch_folder


def training_data(attempt: Attempt) -> GoldData:
    attempt.progress(0, "Reading the gold")
    data = gold_data(attempt.corpus)
    if not data.train:
        raise Refusal(
            "All gold so far is in dev or test passages, or repeats them, and no model may learn "
            "from those. Finish a message in another passage."
            if data.revisions
            else "There is no gold to learn from yet. Finish some messages, or import gold."
        )
    return data


@contextlib.contextmanager
def standard_texts(corpus: Corpus, data: GoldData) -> Iterator[list[Path]]:
    """Local copies, without lines that give away dev or test: one may be the corpus's export."""
    with scratch_folder() as scratch:
        paths = []
        for number, text in enumerate(corpus.standard_texts.order_by("pk"), 1):
            with default_storage.open(text.file) as stored:
                lines = stored.read().decode().split("\n")
            paths.append(scratch / f"{number}-{slugify(Path(text.name).stem)[:60]}.txt")
            kept = (line for line in lines if wording(line) not in data.withheld)
            paths[-1].write_text("\n".join(kept), "utf-8")
        yield paths


def stage(attempt: Attempt, start: float, end: float, step: str) -> Callable[[float], None]:
    """Reports the share done of a step that takes the job from `start` to `end`."""
    return lambda done: attempt.progress(start + (end - start) * done, step)
