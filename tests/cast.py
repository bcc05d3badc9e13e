"""Builds corpora and work through the product's own write paths."""

import functools
import uuid

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.core.files.base import ContentFile

from annotation.jobs.runner import run_job
from annotation.models import Capacity, Job, State, StoredUnit
from annotation.selectors.standings import standings
from annotation.services import saving
from annotation.services.uploads import Choices, stage, start_import
from engine import Example

PASSWORD = "a long test password"


@functools.cache
def _hashed_password():
    return make_password(PASSWORD)


def person(name, corpus=None, role=None, **fields):
    user = User.objects.create(username=name, password=_hashed_password(), **fields)
    if corpus:
        corpus.memberships.create(person=user, role=role)
    return user


def run_jobs():
    """Do in this process what the workers would."""
    while job := Job.objects.filter(state=Job.State.QUEUED).order_by("pk").first():
        run_job(job.pk)


def import_job(corpus, content, name="chat.txt", **choices):
    data = content.encode() if isinstance(content, str) else content
    batch = stage(corpus, [ContentFile(data, name)])
    job = start_import(corpus, batch, [Choices(**choices)], announce=False)
    run_job(job.pk)
    job.refresh_from_db()
    return job


def import_text(corpus, content, name="chat.txt", **choices):
    """Import a file's content (name it *.tsv for gold) and return its messages."""
    job = import_job(corpus, content, name, **choices)
    assert job.state == Job.State.DONE, job.error
    return list(corpus.messages.filter(document__job=job).select_related("passage").order_by("pk"))


def units_of(*pairs, provenance="typed"):
    """Units from (source, target) pairs; a space in a source merges tokens."""
    return tuple(
        StoredUnit(unit.start, unit.end, unit.target, "" if unit.target is None else provenance)
        for unit in Example.from_pairs(*pairs).units
    )


def annotate(author, message, *targets, state=State.FINISHED, capacity=Capacity.ANNOTATOR):
    """Save a target per token, or (source, target) pairs, on top of what the author is shown."""
    pairs = [target if isinstance(target, tuple) else ("_", target) for target in targets]
    message.passage.refresh_from_db()
    base = standings([message])[message.pk].shown_to(author.pk, capacity)
    edit = saving.Edit(message.pk, base and base.pk, units_of(*pairs), state, author, capacity)
    return saving.save(message.corpus, author, uuid.uuid4(), [edit])[0]
