"""Stores the live model's suggestions for some passages."""

from annotation.jobs.attempt import Attempt
from annotation.jobs.loading import load_model
from annotation.models import Message, Suggestion


def run(attempt: Attempt) -> None:
    if version := attempt.corpus.live_model:
        for passage in attempt.params["passages"]:
            waiting = Message.objects.filter(passage=passage, token_count__gt=0)
            if not (messages := list(waiting.exclude(suggestions__model=version))):
                continue
            suggested = load_model(version).suggest([message.tokens for message in messages])
            rows = [
                Suggestion(message=message, model=version, units=units)
                for message, units in zip(messages, suggested, strict=True)
            ]
            with attempt.fenced():
                Suggestion.objects.bulk_create(rows, ignore_conflicts=True)
    attempt.finish()
