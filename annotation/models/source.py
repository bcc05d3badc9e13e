"""Corpora and their source text, which is written once, at import."""

from django.db import models

from annotation.models.fields import ExactText, PlainJSON
from engine.core.units import lookup_key

# PostgreSQL's indexes take about 2,700 bytes a row.
KEY_LENGTH = 200


def word_key(text: str) -> str:
    """The indexed form of a token, a unit's source or a normalization."""
    return lookup_key(text)[:KEY_LENGTH]


class Split(models.TextChoices):
    TRAIN = "train"
    DEV = "dev"
    TEST = "test"


class Corpus(models.Model):
    class Retraining(models.TextChoices):
        GROWTH = "growth", "When the gold has grown, and every night if anything changed"
        NIGHTLY = "nightly", "Every night if anything changed"
        MANUAL = "manual", "Only on request"

    class Order(models.TextChoices):
        TEACHING = "teaching", "Those that teach the model most"
        DOCUMENT = "document", "In the order of the documents"

    slug = models.SlugField(unique=True, max_length=60)
    name = models.CharField(max_length=200)
    language = models.CharField(max_length=35, blank=True)
    guidelines = models.TextField(blank=True)
    system = models.CharField(max_length=30, default="hybrid")
    retraining = models.CharField(max_length=10, choices=Retraining, default=Retraining.GROWTH)
    retraining_growth = models.IntegerField(default=30, help_text="In percent of the last gold")
    passage_order = models.CharField(max_length=10, choices=Order, default=Order.TEACHING)
    doubt_threshold = models.FloatField(default=0.9)
    blind_share = models.FloatField(default=0.05)
    double_share = models.FloatField(default=0)
    live_model = models.ForeignKey(
        "ModelVersion", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Documents(models.QuerySet["Document"]):
    def ready(self) -> "Documents":
        """Those that people see, in the order of their import."""
        return self.filter(state=Document.State.READY).order_by("pk")

    def hidden(self) -> "Documents":
        """Those that are being imported or removed."""
        return self.filter(state=Document.State.HIDDEN)


class Document(models.Model):
    class State(models.TextChoices):
        # An import commits in chunks, so that saves can go on; nobody sees it until it is whole.
        HIDDEN = "hidden"
        READY = "ready"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="documents")
    name = ExactText()
    state = models.CharField(max_length=10, choices=State, default=State.HIDDEN)
    job = models.ForeignKey("Job", models.SET_NULL, null=True, related_name="documents")
    digest = models.CharField(max_length=64, help_text="SHA-256 of the imported file")
    format = models.CharField(max_length=20)
    speakers = PlainJSON(default=list)
    message_count = models.IntegerField(default=0, help_text="Messages that have tokens")
    token_count = models.IntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)

    objects = Documents.as_manager()

    def __str__(self) -> str:
        return self.name


class InDocument(models.QuerySet):
    def of(self, corpus: Corpus) -> "InDocument":
        """The corpus's rows, without those of an import that is still running."""
        return self.filter(corpus=corpus, document__state=Document.State.READY)


class Passage(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="passages")
    document = models.ForeignKey(Document, models.CASCADE, related_name="passages", db_index=False)
    position = models.IntegerField()
    split = models.CharField(max_length=5, choices=Split)
    draw = models.FloatField(help_text="A fixed random number in [0, 1), for sampling and order")
    priority = models.IntegerField(default=0, help_text="Higher teaches more; train passages only")
    blind = models.BooleanField(default=False, help_text="Annotated without suggestions")
    annotators = models.SmallIntegerField(default=1, help_text="Fixed once anyone has saved here")
    message_count = models.IntegerField(help_text="Messages that have tokens")
    token_count = models.IntegerField()

    objects = InDocument.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["document", "position"], name="passage_in_document")
        ]


# Cut like a key. SQLite would not use the index if the length were a parameter, as in `Left`.
SPEAKER_KEY = models.Func("speaker", template=f"SUBSTR(%(expressions)s, 1, {KEY_LENGTH})")


class Message(models.Model):
    """Ids follow the file's order. Media and system lines have no tokens and take no units."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="messages")
    document = models.ForeignKey(Document, models.CASCADE, related_name="messages")
    passage = models.ForeignKey(Passage, models.CASCADE, related_name="messages")
    position = models.IntegerField(help_text="In the document, from 0")
    text = ExactText()
    spans = PlainJSON(help_text="[start, end] of each token, in code points")
    token_count = models.IntegerField()
    speaker = ExactText(blank=True)
    time = models.CharField(max_length=40, blank=True, help_text="ISO 8601, as the file gives it")
    kind = models.CharField(max_length=6, default="text")
    language = models.CharField(max_length=35, blank=True)
    metadata = PlainJSON(default=dict)

    objects = InDocument.as_manager()

    class Meta:
        indexes = [models.Index(SPEAKER_KEY, "corpus", "id", name="messages_of_a_speaker")]

    @property
    def tokens(self) -> list[str]:
        return [self.text[start:end] for start, end in self.spans]


class WordType(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, db_index=False, related_name="word_types")
    key = ExactText()
    count = models.IntegerField(help_text="Changes in the same transaction as its tokens")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "key"], name="word_type_key")]


class Token(models.Model):
    """The inverted index. PostgreSQL would spend nearly half of its import checking these keys."""

    message = models.ForeignKey(
        Message, models.CASCADE, db_index=False, db_constraint=False, related_name="+"
    )
    position = models.IntegerField()
    word_type = models.ForeignKey(
        WordType, models.DO_NOTHING, db_index=False, db_constraint=False, related_name="+"
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["message", "position"], name="token_place")]
        indexes = [
            models.Index(fields=["word_type", "message", "position"], name="occurrences_of_a_word")
        ]
