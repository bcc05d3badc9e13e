"""Keeps the gold that a cross-fitted model contradicts, for the consistency page."""

import heapq

from django.db import transaction

from annotation.models import Corpus, Message, ModelVersion, Slip
from engine.core.suggestions import Suggestion
from engine.core.units import Example
from engine.slips import contradictions

KEPT = 2000
LEAST_SCORE = -5.0
"""Log odds below which a contradiction is not worth anyone's time."""


def find_slips(
    corpus: Corpus, examples: dict[int, Example], held_out: list[list[Suggestion]]
) -> list[Slip]:
    """`examples` are by message id, in `held_out`'s order. It takes seconds and writes nothing."""
    messages, gold = list(examples), list(examples.values())
    found = contradictions(gold, held_out, corpus.language)
    slips = []
    for slip in heapq.nlargest(KEPT, found, key=lambda contradiction: contradiction.score):
        if slip.score < LEAST_SCORE:
            break
        unit, suggestion = gold[slip.example].units[slip.unit], held_out[slip.example][slip.unit]
        slips.append(
            Slip(
                corpus=corpus,
                message_id=messages[slip.example],
                start=unit.start,
                end=unit.end,
                target=unit.target,
                proposed=suggestion.unit.target,
                confidence=suggestion.confidence,
                score=slip.score,
            )
        )
    return slips


@transaction.atomic
def store_slips(version: ModelVersion, slips: list[Slip]) -> None:
    """Replace the corpus's earlier list with what this model's training found."""
    Slip.objects.filter(corpus=version.corpus_id).delete()
    for slip in slips:
        slip.model = version
    # A message may have been deleted during the training.
    present = Message.objects.filter(pk__in={slip.message_id for slip in slips})
    ids = set(present.values_list("pk", flat=True))
    Slip.objects.bulk_create(slip for slip in slips if slip.message_id in ids)
