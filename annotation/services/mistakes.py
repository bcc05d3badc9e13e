"""Keeps a model's mistakes, and the types that people give them."""

from collections.abc import Sequence

from django.contrib.auth.models import User

from annotation.models import Message, Mistake, ModelVersion

_BATCH = 10_000
_IDENTITY = ("message_id", "start", "end", "gold", "predicted")


def store_mistakes(version: ModelVersion, mistakes: Sequence[Mistake]) -> None:
    typed = Mistake.objects.filter(model__corpus=version.corpus, typed_by__isnull=False)
    judged = {_identity(mistake): mistake for mistake in typed}
    for start in range(0, len(mistakes), _BATCH):
        batch = mistakes[start : start + _BATCH]
        for mistake in batch:
            mistake.model = version
            if earlier := judged.get(_identity(mistake)):
                mistake.type, mistake.typed_by_id = earlier.type, earlier.typed_by_id
        # A message may have been deleted during the training.
        messages = Message.objects.filter(pk__in={mistake.message_id for mistake in batch})
        present = set(messages.values_list("pk", flat=True))
        Mistake.objects.bulk_create(m for m in batch if m.message_id in present)


def set_mistake_type(mistake: Mistake, type: str, by: User) -> None:
    """It holds for every model, earlier or later, that makes this same mistake."""
    same = Mistake.objects.filter(**dict(zip(_IDENTITY, _identity(mistake), strict=True)))
    same.update(type=type, typed_by=by)


def _identity(mistake: Mistake) -> tuple[object, ...]:
    return tuple(getattr(mistake, name) for name in _IDENTITY)
