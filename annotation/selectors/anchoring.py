"""How far suggestions sway people: their agreement with the model, assisted against blind.

Both sides are compared with the same thing: the output of the model that was live when the
passage was in hand, which cannot have been trained on the answers.
"""

from collections.abc import Sequence
from typing import TypedDict

from django.db.models import QuerySet
from django.utils import timezone

from annotation.models import Corpus, Message

MIN_PASSAGES = 5
ROUNDS = 2000

Counts = Sequence[Sequence[int]]
"""For each passage, the tokens on which people agreed with the model, and all its tokens."""


class Anchoring(TypedDict):
    assisted: float
    blind: float
    effect: float
    low: float
    high: float
    assisted_tokens: int
    blind_tokens: int


def lacking_forecasts(corpus: Corpus) -> QuerySet[Message]:
    """Messages in hand on which nobody had worked when the live model was made."""
    assert corpus.live_model
    in_hand = corpus.assignments.filter(expires__gt=timezone.now()).values("passage")
    messages = Message.objects.filter(passage__in=in_hand, token_count__gt=0, forecast=None)
    return messages.exclude(revisions__changeset__created__lte=corpus.live_model.created)


def anchoring(assisted: Counts, blind: Counts) -> Anchoring | None:
    """The interval resamples passages, since it is passages that are made blind."""
    if min(len(assisted), len(blind)) < MIN_PASSAGES:
        return None
    import numpy as np

    random = np.random.default_rng(0)
    shares, resampled, tokens = [], [], []
    for counts in map(np.array, (assisted, blind)):
        same, total = counts.sum(axis=0).tolist()
        sums = np.array([random.choice(counts, len(counts)).sum(axis=0) for _ in range(ROUNDS)])
        shares.append(same / total)
        resampled.append(sums[:, 0] / sums[:, 1])
        tokens.append(total)
    low, high = np.percentile(resampled[0] - resampled[1], [2.5, 97.5]).tolist()
    return {
        "assisted": shares[0],
        "blind": shares[1],
        "effect": shares[0] - shares[1],
        "low": low,
        "high": high,
        "assisted_tokens": tokens[0],
        "blind_tokens": tokens[1],
    }
