"""Loads stored models, keeping the last ones in memory, and runs them over many messages."""

import functools
from collections.abc import Callable, Iterable, Sequence

import engine
from annotation.models import ModelVersion
from annotation.services.files import local_path

BATCH_MESSAGES = 500


def load_model(version: ModelVersion) -> "engine.Model":
    return _load(version.stored_folder())


@functools.lru_cache(maxsize=2)
def _load(folder: str) -> "engine.Model":
    return read_model(folder)


def read_model(folder: str) -> "engine.Model":
    """For one use: the model is not kept."""
    with local_path(folder, folder=True) as path:
        return engine.load(path)


def suggest_all(
    model: "engine.Model",
    messages: Iterable[Sequence[str]],
    tick: Callable[[float], None],
    *,
    merges: bool = True,
) -> list[list[engine.Suggestion]]:
    """In batches, between which `tick` gets the share done and may stop the work."""
    waiting = list(messages)
    suggested = []
    for start in range(0, len(waiting), BATCH_MESSAGES):
        tick(start / len(waiting))
        suggested += model.suggest(waiting[start : start + BATCH_MESSAGES], merges=merges)
    return suggested
