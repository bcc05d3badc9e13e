"""Removes documents, and what interrupted jobs have left behind."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation.models import Changeset, Document, Job, Message
from annotation.services.files import delete_folder
from annotation.services.jobs import enqueue
from annotation.services.turns import let_others_write
from annotation.services.word_index import unindex_messages

PAUSE_AFTER_FAILURE = timedelta(minutes=10)
CHUNK_MESSAGES = 500


def delete_messages(messages: QuerySet[Message]) -> None:
    """Delete them with all work on them, in short transactions."""
    while ids := list(messages.values_list("pk", flat=True)[:CHUNK_MESSAGES]):
        with transaction.atomic():
            unindex_messages(ids)
            changesets = Changeset.objects.filter(revisions__message__in=ids)
            touched = set(changesets.values_list("pk", flat=True))
            Message.objects.filter(pk__in=ids).delete()
            Changeset.objects.filter(pk__in=touched, revisions=None).delete()
        let_others_write()


def delete_documents(documents: QuerySet[Document]) -> None:
    for document in list(documents):
        delete_messages(document.messages.all())
        document.delete()


def forget_uploads(job: Job) -> None:
    """An import's files, and their names, may hold what pseudonymization has removed."""
    if "batch" in job.params:
        delete_folder(job.params["batch"])
    Job.objects.filter(pk=job.pk).update(params={})


def abandoned_documents() -> QuerySet[Document]:
    hidden = Document.objects.hidden()
    return hidden.exclude(job__state__in=Job.ACTIVE)


def abandoned_imports() -> QuerySet[Job]:
    return Job.objects.filter(kind=Job.Kind.IMPORT).exclude(state__in=Job.ACTIVE).exclude(params={})


def tidy_if_needed() -> None:
    failed = Job.objects.filter(kind=Job.Kind.TIDY, state=Job.State.FAILED)
    if failed.filter(ended__gt=timezone.now() - PAUSE_AFTER_FAILURE).exists():
        return
    if abandoned_documents().exists() or abandoned_imports().exists():
        enqueue(Job.Kind.TIDY, None, key="tidy")
