"""Cuts a stream of records into passages, and gives each its lasting split."""

import hashlib
from collections.abc import Iterable, Iterator

from annotation.formats.records import Kind, MessageRecord
from annotation.models import Split

PASSAGE_MESSAGES = 25
PASSAGE_TOKENS = 600
HELD_OUT_SHARE = 0.1


def token_count(record: MessageRecord) -> int:
    return len(record.spans) if record.kind == Kind.TEXT else 0


def cut(records: Iterable[MessageRecord]) -> Iterator[list[MessageRecord]]:
    passage: list[MessageRecord] = []
    tokens = 0
    for record in records:
        if passage and (
            len(passage) == PASSAGE_MESSAGES
            or tokens >= PASSAGE_TOKENS
            or record.document != passage[0].document
        ):
            yield passage
            passage, tokens = [], 0
        passage.append(record)
        tokens += token_count(record)
    if passage:
        yield passage


def draws(passage: list[MessageRecord]) -> list[float]:
    """Four independent numbers in [0, 1) that depend on the text alone."""
    digest = hashlib.sha256("\n".join(record.text for record in passage).encode()).digest()
    return [int.from_bytes(digest[start : start + 6]) / 2**48 for start in range(0, 24, 6)]


def split_for(draw: float) -> Split:
    if draw < HELD_OUT_SHARE:
        return Split.TEST
    return Split.DEV if draw < 2 * HELD_OUT_SHARE else Split.TRAIN
