"""Ranks the open training passages by what they would teach the model."""

from array import array
from collections import defaultdict

import numpy as np
from django.db import transaction
from django.db.models import Exists, OuterRef

from annotation.models import Corpus, Gold, Passage, Split, Token
from engine.retraining.teaching import RANKED_PASSAGES, teaching_order


def store_priorities(corpus: Corpus) -> None:
    if corpus.passage_order != Corpus.Order.TEACHING:
        return
    tokens = Token.objects.filter(message__corpus=corpus, message__passage__split=Split.TRAIN)
    settled = Exists(Gold.objects.filter(message=OuterRef("message")))
    numbers: defaultdict[int, int] = defaultdict(lambda: len(numbers))
    words: defaultdict[int, array[int]] = defaultdict(lambda: array("q"))
    waiting = tokens.filter(~settled).values_list("message__passage", "word_type")
    for passage, word_type in waiting.iterator(10_000):
        words[passage].append(numbers[word_type])
    known = tokens.filter(settled).values_list("word_type", flat=True).distinct()
    order = teaching_order(
        {passage: np.frombuffer(found, np.int64) for passage, found in sorted(words.items())},
        [numbers[word_type] for word_type in known if word_type in numbers],
        RANKED_PASSAGES,
    )
    with transaction.atomic():
        corpus.passages.exclude(priority=0).update(priority=0)
        ranked = [Passage(pk=pk, priority=RANKED_PASSAGES - rank) for rank, pk in enumerate(order)]
        Passage.objects.bulk_update(ranked, ["priority"])
