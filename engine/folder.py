"""Writes and reads a model folder: a manifest and the flat files that it lists with checksums."""

import hashlib
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from engine.errors import ModelError

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
MAX_MANIFEST_BYTES = 1 << 20
MAX_FOLDER_BYTES = 2 << 30
_FILE_NAME = re.compile(r"[a-z0-9][a-z0-9_.-]{0,63}")


def to_json(value: Any, indent: int | None = None) -> bytes:
    """JSON with words as plain UTF-8, so that anyone can search a model for a word."""
    return json.dumps(value, ensure_ascii=False, indent=indent).encode(errors="surrogatepass")


def write_folder(folder: Path, manifest: Mapping[str, Any], files: Mapping[str, bytes]) -> None:
    listing = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in earlier_files(folder) - files.keys():
            (folder / name).unlink(missing_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
        (folder / MANIFEST).write_bytes(to_json({**manifest, "files": listing}, indent=2))
    except OSError as error:
        raise ModelError(f"Cannot write the model to {folder}: {error.strerror}.") from error


def earlier_files(folder: Path) -> set[str]:
    if not any(folder.iterdir()):
        return set()
    try:
        return set(read_manifest(folder)["files"])
    except ModelError:
        raise ModelError(f"{folder} holds other files; choose a new or empty folder.") from None


def read_manifest(folder: Path) -> dict[str, Any]:
    """The manifest, checked as far as is possible without reading the other files."""
    if not (folder / MANIFEST).is_file():
        raise ModelError(f"{folder} is not a model folder: it has no {MANIFEST}.")
    content = _read(folder / MANIFEST, MAX_MANIFEST_BYTES)
    try:
        manifest = json.loads(content)
    except (ValueError, RecursionError):
        raise ModelError(f"The model's {MANIFEST} is not valid JSON.") from None
    if not isinstance(manifest, dict) or not isinstance(manifest.get("format_version"), int):
        raise ModelError(f"The model's {MANIFEST} has no format version.")
    if manifest["format_version"] > FORMAT_VERSION:
        raise ModelError(
            f"The model has format {manifest['format_version']}, and this version of normapp "
            f"reads format {FORMAT_VERSION}; upgrade normapp."
        )
    expected = {"system": str, "language": str, "settings": dict, "data": dict, "files": dict}
    for key, kind in expected.items():
        if not isinstance(manifest.get(key), kind):
            raise ModelError(f"The model's {MANIFEST} has no valid '{key}'.")
    for name in manifest["files"]:
        if not _FILE_NAME.fullmatch(name):
            raise ModelError(f"The model's {MANIFEST} lists an invalid file name: {name[:80]!r}.")
    return manifest


def read_folder(folder: Path) -> tuple[dict[str, Any], dict[str, bytes]]:
    """The manifest, without its listing, and the verified content of every listed file."""
    manifest = read_manifest(folder)
    files = {}
    room = MAX_FOLDER_BYTES
    for name, checksum in manifest.pop("files").items():
        files[name] = _read(folder / name, room)
        room -= len(files[name])
        if hashlib.sha256(files[name]).hexdigest() != checksum:
            raise ModelError(f"The model's {name} is damaged or cut short: its checksum is wrong.")
    return manifest, files


def _read(path: Path, limit: int) -> bytes:
    try:
        if path.is_symlink() or not path.is_file():
            raise ModelError(f"The model's {path.name} is missing or is not a plain file.")
        if path.stat().st_size > limit:
            raise ModelError(f"The model's {path.name} is too large.")
        return path.read_bytes()
    except OSError as error:
        raise ModelError(f"Cannot read the model's {path.name}: {error.strerror}.") from error
