"""A file being read: its bytes and lines, how far the reader is, and what it has remarked on."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path, PurePath
from typing import IO

from annotation.formats import limits
from annotation.formats.decoding import SAMPLE_BYTES, UNDECODED, find_encoding
from annotation.formats.options import ReadOptions
from annotation.formats.records import FormatError, OptionNeeded

_HEAD_LINES = 2000


class Source:
    """Readers may pass over it several times: to settle what holds for the file, then to read."""

    def __init__(self, path: Path, options: ReadOptions, name: str) -> None:
        self.path = path
        self.options = options
        self.name = PurePath(name or path.name)
        self.size = path.stat().st_size
        self.member: zipfile.ZipInfo | None = None
        self.progress = 0.0
        self.remarks: dict[str, tuple[int | None, int]] = {}

    def warn(self, remark: str, line: int | None = None) -> None:
        """Remarks are shown and stored even if the file is pseudonymized: quote no text in them."""
        if remark in self.remarks or len(self.remarks) < limits.WARNINGS:
            first, count = self.remarks.get(remark, (line, 0))
            self.remarks[remark] = (first, count + 1)

    @property
    def warnings(self) -> list[str]:
        return [
            f"Line {line}{f' and {count - 1:,} more' if count > 1 else ''}: {remark}"
            if line
            else remark
            for remark, (line, count) in self.remarks.items()
        ]

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        if self.member is None:
            with self.path.open("rb") as stream:
                yield stream
        else:
            with zipfile.ZipFile(self.path) as archive, archive.open(self.member) as member:
                yield member

    @cached_property
    def sample(self) -> bytes:
        with self.open() as stream:
            return stream.read(SAMPLE_BYTES)

    @cached_property
    def encoding(self) -> str:
        return self.options.encoding or find_encoding(self.sample)

    @cached_property
    def head(self) -> list[str]:
        """The first lines, from which the format and its dialect are told."""
        head, size = [], 0
        for number, line in self.lines(tracked=False):
            head.append(line)
            size += len(line)
            if number == _HEAD_LINES or size > SAMPLE_BYTES:
                break
        return head

    def lines(self, *, tracked: bool = True) -> Iterator[tuple[int, str]]:
        """Numbered lines. Only LF, CRLF and CR end one: a form feed or U+2028 is part of it."""
        if tracked and not self.options.encoding and not self.encoding.startswith("utf"):
            self.warn(f"The file is not in Unicode and was read as {self.encoding}.")
        with self.open() as stream:
            try:
                text = io.TextIOWrapper(stream, self.encoding, errors="surrogateescape")
            except (LookupError, ValueError):
                raise _ask_encoding(f"The encoding {self.encoding!r} is unknown.", None) from None
            number = 0
            try:
                while line := text.readline(limits.LINE_CHARACTERS + 1):
                    number += 1
                    if len(line) > limits.LINE_CHARACTERS:
                        limit = f"{limits.LINE_CHARACTERS:,} characters"
                        raise FormatError(f"The line is longer than the limit of {limit}.", number)
                    if not line.isascii() and UNDECODED.search(line):
                        raise _ask_encoding(f"The text is not valid {self.encoding}.", number)
                    if number == 1:
                        line = line.lstrip("\ufeff")
                    if tracked and number % 64 == 0:
                        self.progress = stream.tell() / self.size
                    yield number, line.removesuffix("\n")
            except UnicodeError:
                cause = f"The text from here on is not valid {self.encoding}."
                raise _ask_encoding(cause, number + 1) from None


def _ask_encoding(cause: str, line: int | None) -> OptionNeeded:
    advice = "Save the file as UTF-8, or name its encoding (--encoding)."
    return OptionNeeded(f"{cause} {advice}", line, option="encoding")
