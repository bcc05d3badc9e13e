"""Removes speakers, documents and corpora, and every trace that removed text has left."""

import shutil
import time
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.models import Count, Sum

from annotation.errors import Refusal
from annotation.models import Corpus, Document, Job, Passage
from annotation.services.jobs import cancel, enqueue
from annotation.services.models import delete_models
from annotation.services.tidying import delete_documents, delete_messages
from annotation.services.uploads import discard_batches

CHECKPOINT_TRIES = 6


def request_erasure(corpus: Corpus, by: User, **params: Any) -> Job:
    """Queue the removal of `words`, of a `speaker` from `documents`, or of whole `documents`."""
    return enqueue(Job.Kind.REDACT, corpus, params, by=by)


@transaction.atomic
def request_deletion(corpus: Corpus, by: User) -> Job:
    """The job belongs to no corpus, since it outlives this one."""
    corpus.memberships.all().delete()
    corpus.documents.update(state=Document.State.HIDDEN)
    return enqueue(Job.Kind.REDACT, None, {"corpus": corpus.pk}, by=by, key=f"delete:{corpus.pk}")


def remove_documents(corpus: Corpus, ids: Sequence[int]) -> int:
    documents = corpus.documents.filter(pk__in=ids)
    removed = documents.aggregate(messages=Sum("message_count", default=0))["messages"]
    documents.update(state=Document.State.HIDDEN)
    delete_documents(documents)
    return removed


def remove_speaker(corpus: Corpus, speaker: str, ids: Sequence[int]) -> int:
    removed = 0
    for document in corpus.documents.filter(pk__in=ids):
        spoken = document.messages.filter(speaker=speaker)
        removed += spoken.count()
        delete_messages(spoken)
        _recount(document, speaker)
    return removed


@transaction.atomic
def _recount(document: Document, speaker: str) -> None:
    rows = document.messages.filter(token_count__gt=0).values_list("passage")
    counts = {pk: sizes for pk, *sizes in rows.annotate(Count("pk"), Sum("token_count"))}
    passages = list(document.passages.all())
    for passage in passages:
        passage.message_count, passage.token_count = counts.get(passage.pk, (0, 0))
    Passage.objects.bulk_update(passages, ["message_count", "token_count"], batch_size=200)
    document.passages.filter(messages=None).delete()
    document.message_count = sum(passage.message_count for passage in passages)
    document.token_count = sum(passage.token_count for passage in passages)
    document.speakers = [name for name in document.speakers if name != speaker]
    document.save()
    if not document.messages.exists():
        document.delete()


def delete_corpus(corpus: Corpus) -> None:
    delete_derived(corpus)
    delete_documents(corpus.documents.all())
    for text in corpus.standard_texts.all():
        default_storage.delete(text.file)
    corpus.delete()


def delete_derived(corpus: Corpus) -> None:
    """Models, exports, waiting uploads, and the jobs whose results may quote the text."""
    delete_models(corpus)
    quoting = [Job.Kind.IMPORT, Job.Kind.EXPORT, Job.Kind.ASK]
    for job in corpus.jobs.filter(kind__in=quoting, state__in=Job.ACTIVE):
        cancel(job)
    discard_batches(corpus)
    delete_documents(corpus.documents.hidden())
    for job in corpus.jobs.exclude(state__in=Job.ACTIVE):
        if "file" in job.result:
            default_storage.delete(job.result["file"])
        job.delete()


def scrub() -> None:
    """Rewrite the database, whose free pages and log keep deleted text, and drop its backups."""
    shutil.rmtree(settings.HOME / "backups", ignore_errors=True)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            for table in connection.introspection.table_names(cursor):
                cursor.execute(f"VACUUM (FULL, ANALYZE) {connection.ops.quote_name(table)}")
            return
        cursor.execute("VACUUM")
        for _ in range(CHECKPOINT_TRIES):
            busy, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            if not busy:
                return
            time.sleep(1)
    raise Refusal(
        "The text is gone from the corpus, but a long read keeps it in the database's log."
        " Repeat this when backups and exports have ended."
    )
