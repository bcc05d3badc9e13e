"""Adds and removes the standard-language texts and word lists that training draws on."""

import hashlib
import shutil
from functools import partial

from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction

from annotation.errors import Refusal
from annotation.formats.options import ReadOptions
from annotation.formats.records import FormatError
from annotation.formats.source import Source
from annotation.models import Corpus, StandardText
from annotation.services.files import scratch_folder, store_file

MAX_MEGABYTES = 30
"""Of all of a corpus's texts together; a language model takes many times that to estimate."""
MAX_TEXTS = 8


def add_text(corpus: Corpus, upload: File) -> StandardText:
    name = upload.name or "text"
    stored = list(corpus.standard_texts.values_list("file", flat=True))
    if len(stored) >= MAX_TEXTS:
        raise Refusal(f"A corpus takes {MAX_TEXTS} texts at most. Remove one, or join some.")
    if upload.size + sum(map(default_storage.size, stored)) > MAX_MEGABYTES << 20:
        raise Refusal(f"With {name}, the texts would pass the limit of {MAX_MEGABYTES} MB.")
    lines = _lines(upload, name)
    content = "\n".join(lines).encode()
    digest = hashlib.sha256(content).hexdigest()
    file = store_file("texts", ContentFile(content))
    words = sum(len(line.split()) for line in lines)
    text, new = corpus.standard_texts.get_or_create(
        digest=digest, defaults={"name": name, "file": file, "lines": len(lines), "words": words}
    )
    if not new:
        default_storage.delete(file)
        raise Refusal(f"This text is already there, as {text.name}.")
    return text


def _lines(upload: File, name: str) -> list[str]:
    not_text = Refusal(f"{name} is not plain text. Save it as text, a sentence or a word a line.")
    with scratch_folder() as scratch:
        with (scratch / "text").open("wb") as copy:
            shutil.copyfileobj(upload, copy)
        source = Source(scratch / "text", ReadOptions(), name)
        if source.sample.startswith((b"PK\3\4", b"%PDF-", b"{\\rtf")):
            raise not_text
        try:
            lines = [line for _, line in source.lines(tracked=False) if line.strip()]
        except FormatError as error:
            raise Refusal(f"{name}: {error}") from error
    if any("\0" in line for line in lines):
        raise not_text
    if not lines:
        raise Refusal(f"{name} is empty.")
    return lines


def remove_text(text: StandardText) -> None:
    text.delete()
    transaction.on_commit(partial(default_storage.delete, text.file))
