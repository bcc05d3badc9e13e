"""Keeps the gold that a cross-fitted model contradicts, for the consistency page."""

import heapq

from django.db import transaction

from annotation.models import Message, ModelVersion, Slip
from engine.core.suggestions import Suggestion
from engine.core.units import Example

KEPT = 1000


def store_slips(
    version: ModelVersion, examples: dict[int, Example], held_out: list[list[Suggestion]]
) -> None:
    """Replace the corpus's earlier list. `examples` are by message id, in `held_out`'s order."""
    found = (
        Slip(
            corpus_id=version.corpus_id,
            message_id=message,
            start=unit.start,
            end=unit.end,
            target=unit.target,
            proposed=suggestion.unit.target,
            confidence=suggestion.confidence,
            score=suggestion.confidence,
        )
        for (message, example), suggestions in zip(examples.items(), held_out, strict=True)
        for unit, suggestion in zip(example.units, suggestions, strict=True)
        if suggestion.unit.target != unit.target
    )
    slips = heapq.nlargest(KEPT, found, key=lambda slip: slip.score)
    with transaction.atomic():
        Slip.objects.filter(corpus=version.corpus_id).delete()
        # A message may have been deleted during the training.
        present = Message.objects.filter(pk__in={slip.message_id for slip in slips})
        ids = set(present.values_list("pk", flat=True))
        Slip.objects.bulk_create(slip for slip in slips if slip.message_id in ids)
