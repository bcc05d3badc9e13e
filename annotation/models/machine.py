"""Models and their output. Deleting all of it loses nobody's work."""

from typing import Any

from django.db import models

from annotation.errors import Refusal
from annotation.models.fields import PlainJSON
from annotation.models.source import Corpus, Message
from engine.core import suggestions


class ModelVersion(models.Model):
    """Which one is live is the corpus's `live_model`, so that activating updates one row."""

    class State(models.TextChoices):
        ACCEPTED = "accepted", "accepted"
        HELD_BACK = "held_back", "held back"
        PRUNED = "pruned", "pruned"

    class Origin(models.TextChoices):
        TRAINED = "trained"
        UPLOADED = "uploaded"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="model_versions")
    number = models.IntegerField(help_text="From 1 in each corpus; never used twice")
    state = models.CharField(max_length=10, choices=State, default=State.ACCEPTED)
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.TRAINED)
    verdict = models.CharField(max_length=400, blank=True, help_text="Why it went live, or did not")
    tokens = models.IntegerField(default=0, help_text="Of gold that it learned from")
    left_out = models.IntegerField(
        default=0, help_text="Long messages that are also in dev or test"
    )
    folder = models.CharField(max_length=200, blank=True, help_text="In storage; empty if pruned")
    manifest = PlainJSON(default=dict)
    last_revision = models.BigIntegerField(
        default=0, help_text="Revisions with a higher id came after its training data was read"
    )
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "number"], name="model_number")]

    @property
    def uploaded(self) -> bool:
        """Nobody knows what an uploaded model has seen, so none of its scores is clean."""
        return self.origin == self.Origin.UPLOADED

    def stored_folder(self) -> str:
        if not self.folder:
            raise Refusal(f"Model {self.number} has been pruned; only its report is left.")
        return self.folder


def suggestion_as_json(suggestion: suggestions.Suggestion) -> list[Any]:
    candidates = [[c.target, round(c.probability, 4)] for c in suggestion.candidates]
    return [
        suggestion.start,
        suggestion.end,
        candidates,
        [*map(suggestion_as_json, suggestion.parts)],
    ]


def suggestion_from_json(data: list[Any]) -> suggestions.Suggestion:
    start, end, candidates, parts = data
    return suggestions.Suggestion(
        start,
        end,
        tuple(suggestions.Candidate(*candidate) for candidate in candidates),
        tuple(map(suggestion_from_json, parts)),
    )


class SuggestedUnits(PlainJSON):
    def get_prep_value(self, value: Any) -> str:
        return super().get_prep_value([*map(suggestion_as_json, value)])

    def from_db_value(self, value: str | None, *_: Any) -> Any:
        data = super().from_db_value(value)
        return None if data is None else [*map(suggestion_from_json, data)]


class Suggestion(models.Model):
    """One model's units for one message. Without a model, they came with the imported file."""

    message = models.ForeignKey(Message, models.CASCADE, db_index=False, related_name="suggestions")
    model = models.ForeignKey(ModelVersion, models.CASCADE, null=True, related_name="suggestions")
    units = SuggestedUnits()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["message", "model"], name="one_suggestion")]
