"""What a command shows and writes: its progress on stderr, and its result."""

import contextlib
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from tqdm import tqdm

from annotation.errors import Refusal


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[float, str], None]]:
    """Yield a function that takes the fraction done and the current step."""
    with tqdm(
        total=1,
        bar_format="{percentage:3.0f}% {bar:20} {elapsed} {desc}",
        delay=1,
        leave=False,
        miniters=0,
        mininterval=0.2 if sys.stderr.isatty() else 5,
    ) as bar:

        def show(fraction: float, step: str) -> None:
            bar.set_description_str(step, refresh=False)
            bar.update(min(fraction, 1) - bar.n)

        yield show


@contextlib.contextmanager
def whole_output(path: Path | None, format: str) -> Iterator[BinaryIO]:
    """A draft that goes to `path`, or to stdout, once it is complete.

    A fault on the last line thus leaves no half of a file, and destroys no earlier one.
    """
    if format == "xlsx" and not path and sys.stdout.isatty():
        raise Refusal("A workbook cannot be shown in a terminal. Name a file with --output.")
    with TemporaryFile() as draft:
        yield draft
        draft.seek(0)
        with path.open("wb") if path else contextlib.nullcontext(sys.stdout.buffer) as out:
            shutil.copyfileobj(draft, out)
            out.flush()
