"""Answers a request that is waiting for a model's suggestions."""

from annotation.jobs.attempt import Attempt
from annotation.jobs.loading import load_model
from annotation.models.machine import suggestion_as_json


def run(attempt: Attempt) -> None:
    model = load_model(attempt.corpus.model_versions.get(pk=attempt.params["model"]))
    suggested = model.suggest(attempt.params["messages"], merges=attempt.params["merges"])
    attempt.finish(suggestions=[[*map(suggestion_as_json, units)] for units in suggested])
