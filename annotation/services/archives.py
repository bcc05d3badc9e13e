"""A model as one ZIP file: writes it for download, and unpacks an uploaded one."""

import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import IO

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files import File
from django.core.files.storage import default_storage

from annotation.errors import Refusal
from annotation.models import Corpus, Job, ModelVersion
from annotation.services.files import folder_files, store_file
from annotation.services.jobs import enqueue
from engine.folder import MANIFEST, MAX_MANIFEST_BYTES, read_manifest

MAX_MEGABYTES = 500
"""Of the archive, and of the model in it."""
MAX_ENTRIES = 500
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeDecodeError)
_NOT_AN_ARCHIVE = "This is not a whole ZIP file. Upload a model as normapp downloads it."


def archive_of(version: ModelVersion) -> IO[bytes]:
    """A temporary file, which is gone once it is closed."""
    names = folder_files(version.stored_folder())
    out = tempfile.TemporaryFile(dir=settings.SCRATCH)  # noqa: SIM115
    with zipfile.ZipFile(out, "w") as archive:
        for name in names:
            entry = PurePosixPath(name).name
            with default_storage.open(name) as source, archive.open(entry, "w") as target:
                shutil.copyfileobj(source, target)
    out.seek(0)
    return out


def upload_model(corpus: Corpus, archive: File, by: User) -> Job:
    """A worker opens and checks it."""
    if archive.size > MAX_MEGABYTES << 20:
        raise Refusal(f"The file is larger than the limit of {MAX_MEGABYTES} MB.")
    return enqueue(Job.Kind.ADOPT, corpus, {"upload": store_file("uploads", archive)}, by=by)


def unpack(path: Path, folder: Path) -> None:
    """Take the manifest and the files that it lists, also from inside a zipped folder."""
    try:
        with zipfile.ZipFile(path) as archive:
            _unpack(archive, folder)
    except _UNREADABLE:
        raise Refusal(_NOT_AN_ARCHIVE) from None


def _unpack(archive: zipfile.ZipFile, folder: Path) -> None:
    entries = {PurePosixPath(entry.filename): entry for entry in archive.infolist()}
    if len(entries) > MAX_ENTRIES:
        raise Refusal(f"The archive has more than {MAX_ENTRIES} files; no model has as many.")
    # Only these two methods stop unpacking at the size that an entry declares.
    if any(
        e.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for e in entries.values()
    ):
        raise Refusal("The archive uses an unusual compression. Zip it with the standard one.")
    if sum(entry.file_size for entry in entries.values()) > MAX_MEGABYTES << 20:
        raise Refusal(f"Unpacked, the model is larger than the limit of {MAX_MEGABYTES} MB.")
    manifests = [path for path in entries if path.name == MANIFEST]
    if len(manifests) != 1 or entries[manifests[0]].file_size > MAX_MANIFEST_BYTES:
        raise Refusal(f"The archive must hold exactly one model, with its {MANIFEST}.")

    def extract(name: str) -> None:
        if entry := entries.get(manifests[0].with_name(name)):
            with archive.open(entry) as source, (folder / name).open("wb") as target:
                shutil.copyfileobj(source, target)

    extract(MANIFEST)
    for name in read_manifest(folder)["files"]:
        extract(name)
