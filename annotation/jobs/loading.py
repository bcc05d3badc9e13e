"""Keeps the models that this worker used last in memory."""

import functools

import engine
from annotation.errors import Refusal
from annotation.models import ModelVersion
from annotation.services.files import local_path


def load_model(version: ModelVersion) -> "engine.Model":
    if not version.folder:
        raise Refusal(f"Model {version.number} has been pruned.")
    return _load(version.folder)


@functools.lru_cache(maxsize=2)
def _load(folder: str) -> "engine.Model":
    with local_path(folder, folder=True) as path:
        return engine.load(path)
