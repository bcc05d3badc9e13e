"""Uploads, exports and model folders in Django's storage, so that any worker can reach them."""

import contextlib
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import IO, Any

from django.core.files import File
from django.core.files.storage import default_storage

from annotation.services.processes import own_folder


def store_file(area: str, content: IO[bytes] | File, suffix: str = "") -> str:
    """Store under a random name, which says nothing of the content, and return that name."""
    name = f"{area}/{uuid.uuid4().hex}{suffix}"
    return default_storage.save(name, content if isinstance(content, File) else File(content))


def store_folder(area: str, folder: Path, prefix: str = "") -> str:
    """Store a flat folder. No row points at it until it is whole, so nobody sees half of it."""
    name = f"{area}/{prefix}{uuid.uuid4().hex}"
    for path in folder.iterdir():
        with path.open("rb") as content:
            default_storage.save(f"{name}/{path.name}", File(content))
    return name


def folder_files(name: str) -> list[str]:
    return [f"{name}/{file}" for file in sorted(default_storage.listdir(name)[1])]


def delete_folder(name: str) -> None:
    with contextlib.suppress(FileNotFoundError):
        for file in folder_files(name):
            default_storage.delete(file)
        default_storage.delete(name)


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """Inside the data folder, so that private text never lands in the system's temporary one."""
    with tempfile.TemporaryDirectory(dir=own_folder()) as folder:
        yield Path(folder)


@contextlib.contextmanager
def local_path(name: str, *, folder: bool = False) -> Iterator[Path]:
    """A stored file or folder on this machine's disk; a copy if the storage is remote."""
    try:
        path: Any = default_storage.path(name)
    except NotImplementedError:
        path = None
    if path:
        yield Path(path)
        return
    with scratch_folder() as scratch:
        for file in folder_files(name) if folder else [name]:
            target = scratch / PurePath(file).name
            with default_storage.open(file) as source, target.open("wb") as copy:
                shutil.copyfileobj(source, copy)
        yield scratch if folder else scratch / PurePath(name).name
