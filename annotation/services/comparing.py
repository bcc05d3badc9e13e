"""Asks for comparisons of models and of systems."""

from collections.abc import Sequence

from django.contrib.auth.models import User

from annotation.errors import Refusal
from annotation.models import Corpus, Job, ModelVersion
from annotation.services.jobs import enqueue
from engine import SYSTEMS


def compare_models(a: ModelVersion, b: ModelVersion, by: User | None = None) -> Job:
    if a.pk == b.pk:
        raise Refusal("Choose two different models.")
    a.stored_folder()
    b.stored_folder()
    params = {"models": [a.pk, b.pk]}
    return enqueue(Job.Kind.COMPARE, a.corpus, params, by=by, key=f"compare:{a.pk}:{b.pk}")


def compare_systems(corpus: Corpus, systems: Sequence[str], by: User | None = None) -> Job:
    chosen = [name for name in SYSTEMS if name in systems]
    if len(chosen) < 2 or set(systems) - SYSTEMS.keys():
        raise Refusal(f"Choose two or more of the systems {', '.join(SYSTEMS)}.")
    key = f"compare:{corpus.pk}:{','.join(chosen)}"
    return enqueue(Job.Kind.COMPARE, corpus, {"systems": chosen}, by=by, key=key)
