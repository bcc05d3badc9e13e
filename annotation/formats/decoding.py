"""Asks charset-normalizer for a file's encoding."""

import math
import re

from charset_normalizer import from_bytes

SAMPLE_BYTES = 1 << 20
# What the `surrogateescape` error handler leaves in place of a byte that it cannot decode.
UNDECODED = re.compile("[\ud800-\udfff]")
_CANDIDATES = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1250", "mac_roman"]


def find_encoding(sample: bytes) -> str:
    matches = from_bytes(
        _whole_characters(sample),
        cp_isolation=_CANDIDATES,
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    return min(matches, key=lambda match: match.encoding != "utf_8").encoding


def _whole_characters(sample: bytes) -> bytes:
    """Cut the start of a large file where no character of UTF-8, -16 or -32 is torn apart."""
    if len(sample) == SAMPLE_BYTES:
        for end in range(SAMPLE_BYTES, 0, -4):
            if sample[end - 1] < 0x80 and not 0xD8 <= sample[end - 2] <= 0xDB:
                return sample[:end]
    return sample
