"""Builds gold and models for the tests of the learning loop."""

import uuid

from django.core.files.storage import default_storage

from annotation.models import Job
from annotation.services.retraining import retrain
from tests.cast import import_text, run_jobs

CHAT = ["i>ich gseh>sehe di>dich", "chunsch>kommst au>auch", "das isch>ist guet>gut"]


def import_gold(corpus, split, lines):
    """Each line is a message of `source>target` units; `_` is a space."""

    def row(unit):
        source, _, target = unit.replace("_", " ").partition(">")
        return f"{source}\t{target or source}\n"

    content = "\n".join("".join(map(row, line.split())) for line in lines)
    return import_text(corpus, content, f"{split}-{uuid.uuid4().hex[:6]}.tsv", split=split)


def stored(area):
    """The names in an area of storage, which all tests share."""
    found = default_storage.listdir(area) if default_storage.exists(area) else ()
    return {name for names in found for name in names}


def finished(job):
    run_jobs()
    job.refresh_from_db()
    return job


def train(corpus, system=None):
    if system:
        corpus.system = system
        corpus.save(update_fields=["system"])
    job = finished(retrain(corpus))
    assert job.state == Job.State.DONE, job.error
    corpus.refresh_from_db()
    return corpus.model_versions.get(number=job.result["model"])
