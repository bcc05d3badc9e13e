"""What people say about the text: comments and questions on a message, and rulings on a word."""

from django.conf import settings
from django.db import models

from annotation.models.fields import ExactText
from annotation.models.source import Corpus, Message


class Comment(models.Model):
    class Kind(models.TextChoices):
        NOTE = "note"
        QUESTION = "question"
        ANSWER = "answer"

    message = models.ForeignKey(Message, models.CASCADE, related_name="comments")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="comments")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.NOTE)
    token = models.IntegerField(null=True, help_text="The first token of the unit that it is about")
    text = ExactText()
    answers = models.ForeignKey("self", models.CASCADE, null=True, related_name="replies")
    request_id = models.UUIDField(unique=True, null=True)
    created = models.DateTimeField(auto_now_add=True)
    read = models.DateTimeField(null=True, help_text="When the asker saw this answer")


class Ruling(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, db_index=False, related_name="rulings")
    source_key = ExactText()
    target = ExactText()
    reason = ExactText()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "source_key"], name="one_ruling")]
