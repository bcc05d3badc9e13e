"""Asks charset-normalizer for a file's encoding."""

import math
import re

from charset_normalizer import from_bytes

from annotation.formats.records import OptionNeeded

SAMPLE_BYTES = 1 << 20
# What the `surrogateescape` error handler leaves in place of a byte that it cannot decode.
UNDECODED = re.compile("[\ud800-\udfff]")
_CODE_PAGES = ("cp1252", "cp1250")


def find_encoding(sample: bytes) -> str:
    """Matches that give the same text count as one, so two matches are a real doubt.

    The library's ranking is not used: it reads the è of Swiss German transcripts as č, and finds
    the emoticons of a short UTF-8 chat too messy.
    """
    matches = from_bytes(
        _whole_characters(sample),
        cp_isolation=["utf_8", "utf_16", "utf_32", *_CODE_PAGES],
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    for match in matches:
        if match.encoding.startswith("utf"):
            return match.encoding
        # What Windows reads as Š, š, Ÿ or Ź, a Mac has written for ä, ö, ü or è.
        if len(matches) == 1 and "Latin Extended-A" not in match.alphabets:
            return min(match.could_be_from_charset, key=_CODE_PAGES.index)
    raise OptionNeeded(
        "The file is not UTF-8 text, and its letters depend on the encoding. Save it as UTF-8, or "
        "name its encoding (--encoding): cp1252 is Western, cp1250 Central European, and "
        "mac_roman is from a Mac.",
        option="encoding",
    )


def _whole_characters(sample: bytes) -> bytes:
    """Cut the start of a large file where no character of UTF-8, -16 or -32 is torn apart."""
    if len(sample) == SAMPLE_BYTES:
        for end in range(SAMPLE_BYTES, 0, -4):
            if sample[end - 1] < 0x80 and not 0xD8 <= sample[end - 2] <= 0xDB:
                return sample[:end]
    return sample
