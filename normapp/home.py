"""The data folder, which holds all state."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def data_folder() -> Path:
    named = os.environ.get("NORMAPP_HOME")
    folder = Path(named).expanduser() if named else user_data_path("normapp", appauthor=False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        with FileLock(folder / "secret-key.lock"):
            if not path.exists():
                scratch = path.with_suffix(".new")
                scratch.touch(mode=0o600)
                scratch.write_text(secrets.token_urlsafe(50))
                scratch.replace(path)
    return path.read_text()


def database_file(folder: Path) -> Path:
    """Private even in a folder that the user made; SQLite gives its journal the same mode."""
    path = folder / "db.sqlite3"
    if not path.exists():
        path.touch(mode=0o600)
    return path
