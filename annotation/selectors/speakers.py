"""Who speaks in a corpus."""

import re

from annotation.models import Corpus

_PSEUDONYM = re.compile(r"spk(\d{1,9})")


def next_speaker_number(corpus: Corpus) -> int:
    """The first pseudonym that is free, so that two chats never share one by accident."""
    lists = corpus.documents.values_list("speakers", flat=True)
    taken = (_PSEUDONYM.fullmatch(speaker) for speakers in lists for speaker in speakers)
    return 1 + max((int(match[1]) for match in taken if match), default=0)
