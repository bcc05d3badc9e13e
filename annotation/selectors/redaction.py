"""The word forms that a manager should see before redacting a word, and what one has changed."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Max

from annotation.formats.privacy import redact_text
from annotation.models import Corpus, Job, Unit, word_key

SHOWN_FORMS = 100


@dataclass(frozen=True, slots=True)
class Forms:
    """Lower-cased forms with their counts."""

    covered: list[tuple[str, int]]
    """They are redacted with the word: the genitive, a tag, a stretched last letter."""
    spellings: list[tuple[str, int]]
    """They were normalized as the word."""
    containing: list[tuple[str, int]]


def latest_redaction(corpus: Corpus) -> int:
    """A number that grows with each one, so that a browser can drop what it kept from before."""
    ended = corpus.jobs.filter(kind=Job.Kind.REDACT, ended__isnull=False)
    return ended.aggregate(latest=Max("pk", default=0))["latest"]


def spelled_otherwise(corpus: Corpus, word: str, places: Sequence[tuple[int, int]]) -> bool:
    """Whether any (message, token) is no longer the word, as only a redaction can make it."""
    messages = corpus.messages.in_bulk([message for message, _ in places])
    tokens = (t for pk, at in places if pk in messages for t in messages[pk].tokens[at : at + 1])
    return any(word_key(token) != word_key(word) for token in tokens)


def related_forms(corpus: Corpus, person_id: int, word: str) -> Forms:
    key = word_key(word)
    types = corpus.word_types.filter(key__contains=key).order_by("-count")
    found = list(types.values_list("key", "count")[:SHOWN_FORMS])
    units = Unit.objects.seen_by(corpus, person_id).filter(target_key=key)
    spellings = list(units.values_list("source_key").annotate(Count("pk"))[:SHOWN_FORMS])
    spelled = {form for form, _ in spellings}

    def covered(form: str) -> bool:
        return redact_text(form, word) != form

    return Forms(
        [row for row in found if covered(row[0])],
        [row for row in spellings if not covered(row[0])],
        [row for row in found if not covered(row[0]) and row[0] not in spelled],
    )
