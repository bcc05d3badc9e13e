"""How much of a corpus is done, counted by query because running counters drift."""

from dataclasses import dataclass

from django.db.models import Count, Sum

from annotation.models import Corpus, Document, Gold


@dataclass(frozen=True, slots=True)
class Progress:
    messages: int = 0
    tokens: int = 0
    done_messages: int = 0
    done_tokens: int = 0

    def __add__(self, other: "Progress") -> "Progress":
        return Progress(
            self.messages + other.messages,
            self.tokens + other.tokens,
            self.done_messages + other.done_messages,
            self.done_tokens + other.done_tokens,
        )

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 means finished."""
        return 100 * self.done_messages // self.messages if self.messages else 0


def document_progress(corpus: Corpus) -> list[tuple[Document, Progress]]:
    gold = Gold.objects.filter(corpus=corpus).values_list("document")
    done = {pk: counts for pk, *counts in gold.annotate(Count("pk"), Sum("token_count"))}
    return [
        (d, Progress(d.message_count, d.token_count, *done.get(d.pk, ())))
        for d in corpus.documents.ready()
    ]


def corpus_progress(corpus: Corpus) -> Progress:
    return sum((progress for _, progress in document_progress(corpus)), Progress())
