"""A model's life once it is stored: going live, being pruned, being deleted."""

import contextlib

from django.core.files.storage import default_storage
from django.db import transaction

from annotation.models import Corpus, Job, ModelVersion, Passage, Slip, Split, TrainingLog
from annotation.selectors.open_work import training_order, unsettled
from annotation.services import normalizing
from annotation.services.files import delete_folder
from annotation.services.jobs import cancel
from annotation.services.suggesting import presuggest
from annotation.services.turns import let_others_write

KEPT = {ModelVersion.State.ACCEPTED: 5, ModelVersion.State.HELD_BACK: 2}
"""How many trained models of each state keep their files, the newest first."""
KEPT_UPLOADS = 3
PASSAGES_IN_HAND = 20
PASSAGES_AHEAD = 3
_USING_MODELS = (Job.Kind.COMPARE, Job.Kind.NORMALIZE)


def folder_prefix(corpus: Corpus) -> str:
    """Starts the name of each stored folder, so that one without a row can still be found."""
    return f"{corpus.pk}-"


@transaction.atomic
def activate(version: ModelVersion) -> None:
    """Make it the live model, whatever its scores."""
    row = ModelVersion.objects.filter(pk=version.pk)
    # Locked, so that it is not pruned at this very moment.
    row.select_for_update().get().stored_folder()
    row.update(state=ModelVersion.State.ACCEPTED)
    Corpus.objects.filter(pk=version.corpus_id).update(live_model=version)
    transaction.on_commit(lambda: _suggest_ahead(version.corpus_id), robust=True)


def _suggest_ahead(corpus_id: int) -> None:
    corpus = Corpus.objects.get(pk=corpus_id)
    waiting = unsettled(corpus)
    recent = corpus.assignments.order_by("-expires").values_list("passage", flat=True)
    passages: list[Passage] = [
        *waiting.filter(pk__in=list(recent[:PASSAGES_IN_HAND])),
        *waiting.filter(split=Split.TRAIN).order_by(*training_order(corpus))[:PASSAGES_AHEAD],
    ]
    # One job each, so that a passage which someone opens now does not wait for all of them.
    for passage in dict.fromkeys(passages):
        presuggest(corpus, [passage])


def prune(corpus: Corpus) -> None:
    """Delete the files and suggestions of old models. Their reports stay."""
    with transaction.atomic():
        stored = corpus.model_versions.exclude(state=ModelVersion.State.PRUNED)
        versions = list(stored.select_for_update().order_by("-number"))
        kept = set(Corpus.objects.filter(pk=corpus.pk).values_list("live_model", flat=True))
        for job in corpus.jobs.filter(kind__in=_USING_MODELS, state__in=Job.ACTIVE):
            kept.update(job.params.get("models", ()))
        kept.update([v.pk for v in versions if v.uploaded][:KEPT_UPLOADS])
        for state, number in KEPT.items():
            kept.update([v.pk for v in versions if v.state == state and not v.uploaded][:number])
        old = [version for version in versions if version.pk not in kept]
        stored.exclude(pk__in=kept - {None}).update(state=ModelVersion.State.PRUNED, folder="")
    for version in old:
        delete_folder(version.folder)
        version.suggestions.all().delete()
        let_others_write()


def _stored_folders(corpus: Corpus) -> set[str]:
    folders = set(corpus.model_versions.exclude(folder="").values_list("folder", flat=True))
    with contextlib.suppress(FileNotFoundError):
        names = default_storage.listdir("models")[0]
        folders.update(f"models/{n}" for n in names if n.startswith(folder_prefix(corpus)))
    return folders


def delete_models(corpus: Corpus) -> None:
    """Delete every model of the corpus and all that came from one, and cancel work on them.

    A training that starts later reads the gold anew, so call this once the text is gone.
    """
    kinds = (*_USING_MODELS, Job.Kind.TRAIN, Job.Kind.ADOPT, Job.Kind.NORMALIZE_CHUNK)
    jobs = corpus.jobs.filter(kind__in=kinds)
    with transaction.atomic():
        for job in jobs.filter(state__in=Job.ACTIVE):
            cancel(job)
        folders = _stored_folders(corpus)
        corpus.model_versions.all().delete()
        corpus.comparisons.all().delete()
        Slip.objects.filter(corpus=corpus).delete()
        TrainingLog.objects.filter(corpus=corpus).update(tried_tokens=0, learned="")
    corpus.live_model = None
    for folder in folders:
        delete_folder(folder)
    for job in jobs.filter(kind=Job.Kind.ADOPT):
        default_storage.delete(job.params["upload"])
    for job in jobs.filter(kind=Job.Kind.NORMALIZE):
        normalizing.discard(job)
