"""Sorts a search's occurrences by their neighbours, a batch at a time."""

from dataclasses import replace

from django.db import models

from annotation.models import Corpus, word_key
from annotation.selectors.lines import Place, around, joined, normalized, written
from annotation.selectors.occurrences import Occurrences, Search, Side, occurrences

BATCH = 1000
"""A search takes so many occurrences at a time, so that the most frequent word is as quick."""
SORT_WORDS = 3


class Order(models.TextChoices):
    TEXT = "text", "Order of the text"
    LEFT = "left", "Word before"
    RIGHT = "right", "Word after"


def concordance(search: Search, order: str) -> Occurrences:
    found = occurrences(search, BATCH)
    if not search.after and not found.more_after:
        found = replace(found, total=len(found.places))
    if order not in (Order.LEFT, Order.RIGHT):
        return found
    messages = written({place.message for place in found.places})
    if search.by == Side.NORMALIZATION:
        messages = normalized(messages, search.person_id)

    def neighbours(place: Place) -> tuple[bool, list[str]]:
        before, _, after = around(messages[place.message], place.start, place.end)
        if order == Order.LEFT:
            words = word_key(joined(before[-SORT_WORDS:])).split()[::-1]
        else:
            words = word_key(joined(after[:SORT_WORDS])).split()
        return not words, words

    return replace(found, places=sorted(found.places, key=neighbours))


def document_names(corpus: Corpus) -> list[tuple[int, str]]:
    return list(corpus.documents.ready().values_list("pk", "name"))
