"""Files waiting to be imported.

A batch is a folder in storage. Even the files' names stay there, out of the database: a chat
export is named after a participant.
"""

import contextlib
import json
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from annotation.errors import Refusal
from annotation.models import Corpus, Job
from annotation.services.files import delete_folder, local_path
from annotation.services.jobs import enqueue


@dataclass(frozen=True, slots=True)
class StagedFile:
    """An upload by its name in storage, or a file on the disk of the process that imports it."""

    name: str
    size: int
    stored: str = ""
    path: str = ""

    @contextlib.contextmanager
    def on_disk(self) -> Iterator[Path]:
        if self.path:
            yield Path(self.path)
        else:
            with local_path(self.stored) as path:
                yield path


@dataclass(frozen=True, slots=True)
class Choices:
    """How to import one file; `options` are the fields of `ReadOptions`."""

    mode: str = "gold"
    split: str = ""
    options: dict[str, Any] = field(default_factory=dict)


def batch_folder(corpus: Corpus, batch: uuid.UUID) -> str:
    return f"uploads/{corpus.pk}-{batch.hex}"


def stage(corpus: Corpus, files: Sequence[File | Path]) -> uuid.UUID:
    if not files:
        raise Refusal("Choose at least one file.")
    batch = uuid.uuid4()
    folder = batch_folder(corpus, batch)
    staged = [
        StagedFile(file.name, file.stat().st_size, path=str(file.resolve()))
        if isinstance(file, Path)
        else StagedFile(file.name or "", file.size, default_storage.save(f"{folder}/{index}", file))
        for index, file in enumerate(files)
    ]
    default_storage.save(
        f"{folder}/index", ContentFile(json.dumps([*map(asdict, staged)]).encode())
    )
    return batch


def staged_files(folder: str) -> list[StagedFile]:
    if not default_storage.exists(f"{folder}/index"):
        raise Refusal("These files have been imported or discarded. Upload them again if need be.")
    with default_storage.open(f"{folder}/index") as index:
        return [StagedFile(**file) for file in json.load(index)]


def start_import(
    corpus: Corpus,
    batch: uuid.UUID,
    choices: Sequence[Choices],
    by: User | None = None,
    *,
    announce: bool = True,
    then_train: bool = False,
) -> Job:
    params = {
        "batch": batch_folder(corpus, batch),
        "choices": [*map(asdict, choices)],
        "then_train": then_train,
    }
    return enqueue(Job.Kind.IMPORT, corpus, params, by=by, key=f"import:{batch}", announce=announce)


def discard_batches(corpus: Corpus) -> None:
    with contextlib.suppress(FileNotFoundError):
        for name in default_storage.listdir("uploads")[0]:
            if name.startswith(f"{corpus.pk}-"):
                delete_folder(f"uploads/{name}")
