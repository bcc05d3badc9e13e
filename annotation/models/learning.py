"""What training starts from and leaves behind: its schedule, extra texts, reports, comparisons."""

from django.conf import settings
from django.db import models

from annotation.models.fields import ExactText, PlainJSON
from annotation.models.machine import ModelVersion
from annotation.models.source import Corpus, Message


class TrainingLog(models.Model):
    """What a corpus's training has to remember even when all its models are deleted."""

    corpus = models.OneToOneField(Corpus, models.CASCADE, primary_key=True, related_name="+")
    last_number = models.IntegerField(default=0)
    tried_tokens = models.IntegerField(
        default=0, help_text="Training gold at the last attempt, whether or not that succeeded"
    )
    learned = models.CharField(
        max_length=64, blank=True, help_text="Digest of the gold and settings of the last model"
    )
    night_checked = models.DateTimeField(auto_now_add=True)


class StandardText(models.Model):
    """Standard-language text or a word list, which every training takes as a language model."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="standard_texts")
    name = ExactText()
    file = models.CharField(max_length=200, help_text="In storage, as UTF-8")
    digest = models.CharField(max_length=64)
    lines = models.IntegerField()
    words = models.IntegerField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "digest"], name="one_text")]


class Basis(models.TextChoices):
    """The gold that a score rests on, the most trustworthy first."""

    TEST = "test", "test gold"
    DEV = "dev", "dev gold"
    CROSS_FITTED = "cross_fitted", "cross-fitted estimates"
    NONE = "none", "nothing"


class Evaluation(models.Model):
    """A model's report. Lists read the small columns and defer the large ones."""

    LARGE = ("report", "statistics", "estimates")

    model = models.OneToOneField(
        ModelVersion, models.CASCADE, primary_key=True, related_name="evaluation"
    )
    basis = models.CharField(max_length=15, choices=Basis)
    tokens = models.IntegerField(default=0)
    accuracy = models.FloatField(null=True)
    lookup_accuracy = models.FloatField(null=True)
    report = PlainJSON(default=dict, help_text="The engine's report; its errors are Mistake rows")
    statistics = PlainJSON(default=dict, help_text="Of all the gold at the time")
    estimates = PlainJSON(
        default=list, help_text="[revision, tokens right] per training message, cross-fitted"
    )


class Mistake(models.Model):
    """A place where a model's output differs from the gold. Ids follow the order of the text."""

    FINDINGS = (
        *("start", "end", "before", "source", "after", "gold", "predicted"),
        *("confidence", "familiarity", "type"),
    )

    model = models.ForeignKey(ModelVersion, models.CASCADE, related_name="mistakes")
    message = models.ForeignKey(Message, models.CASCADE, related_name="+")
    start = models.IntegerField()
    end = models.IntegerField()
    before = ExactText()
    source = ExactText()
    after = ExactText()
    gold = ExactText()
    predicted = ExactText()
    confidence = models.FloatField()
    familiarity = models.CharField(max_length=10)
    type = models.CharField(max_length=5)
    typed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="Empty while the type is the rule's",
    )


class Comparison(models.Model):
    """Two models, or several systems trained for the purpose, scored on the same gold."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="comparisons")
    title = models.CharField(max_length=200)
    basis = models.CharField(max_length=15, choices=Basis)
    result = PlainJSON()
    created = models.DateTimeField(auto_now_add=True)
