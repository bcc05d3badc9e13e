"""Replaces parts of a message's text and keeps its tokens and units in place."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from annotation.formats.records import MessageRecord

# Start, end and replacement. Neither side is empty or holds white space, so tokens stay tokens.
Edit = tuple[int, int, str]


def edit_text(text: str, edits: Sequence[Edit]) -> str:
    """Apply edits that are in order and do not overlap."""
    parts, done = [], 0
    for start, end, replacement in edits:
        parts += [text[done:start], replacement]
        done = end
    return "".join(parts) + text[done:]


def edit_message(record: MessageRecord, edits: Sequence[Edit]) -> MessageRecord:
    """Apply edits to the text. One that covers several tokens leaves its replacement in each."""
    if not edits:
        return record
    borders = [0, *(edge for span in record.spans for edge in span), len(record.text)]
    parts, moved, size, first = [], [], 0, 0
    for start, end in pairwise(borders):
        while first < len(edits) and edits[first][1] <= start:
            first += 1
        last = first
        while start < end and last < len(edits) and edits[last][0] < end:
            last += 1
        inside = [(max(a, start) - start, b - start, new) for a, b, new in edits[first:last]]
        parts.append(edit_text(record.text[start:end], inside))
        size += len(parts[-1])
        moved.append(size)
    spans = tuple(zip(moved[::2], moved[1::2], strict=False))
    return replace(record, text="".join(parts), spans=spans)
