"""Opens a file of any readable format as a stream of messages."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path

from annotation.formats import whatsapp
from annotation.formats.options import FORMATS, ReadOptions
from annotation.formats.privacy import Pseudonymizer
from annotation.formats.recognition import recognize
from annotation.formats.records import Column, FormatError, MessageRecord, OptionNeeded
from annotation.formats.source import Source
from annotation.formats.tables import Table, read_message_rows
from annotation.formats.unit_rows import read_unit_rows
from annotation.formats.variants import apply_variants

__all__ = ["FORMATS", "OptionNeeded", "ReadOptions", "Reading", "read"]

# Modules are imported on use, so that a command pays only for the format at hand.
_ROW_MODULES = {"tsv": "tsv", "csv": "csv_rows", "xlsx": "excel_rows"}
_READER_MODULES = {
    "tei": "tei_reading",
    "jsonl": "jsonl",
    "conllu": "conllu",
    "whatsapp": "whatsapp",
    "text": "plain",
}
_UNUSUAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ufffd-\uffff]")
_DEFAULTS = ReadOptions()


class Reading:
    """A recognized file. Each iteration streams its messages from the start.

    A fault anywhere in the file raises FormatError when it is reached, so whoever stores the
    messages must be able to take them back. `warnings` is complete after an iteration.
    """

    def __init__(self, source: Source, limit: int | None = None) -> None:
        self._source = source
        self.format = recognize(source)
        self.is_chat = self.format == "whatsapp"
        wanted = source.options.pseudonymize
        self.pseudonymized = self.is_chat if wanted is None else wanted
        records, columns = self._reader()
        self._records = lambda: islice(records(), limit)
        self.title = whatsapp.title(source) if self.is_chat else source.name.stem
        self._pseudonymizer = None
        if self.pseudonymized:
            self._pseudonymizer = hide = Pseudonymizer(
                self._records(), source.options.first_speaker
            )
            self.title = self.title if self.is_chat else hide.text(self.title)
            columns = tuple(_hidden(column, hide) for column in columns)
        self.columns = columns
        source.progress = 0.0

    @property
    def warnings(self) -> list[str]:
        return self._source.warnings

    @property
    def progress(self) -> float:
        return min(1.0, self._source.progress)

    def __iter__(self) -> Iterator[MessageRecord]:
        source = self._source
        source.remarks.clear()
        source.progress = 0.0
        records = self._checked()
        if self._pseudonymizer:
            records = map(self._pseudonymizer.message, records)
        with _file_errors():
            yield from apply_variants(records, source.options.emoji, source.options.drop_links)
        source.progress = 1.0

    def _reader(self) -> tuple[Callable[[], Iterator[MessageRecord]], tuple[Column, ...]]:
        if self.format in _READER_MODULES:
            module = import_module(f"annotation.formats.{_READER_MODULES[self.format]}")
            return partial(module.read, self._source), ()
        module = import_module(f"annotation.formats.{_ROW_MODULES[self.format]}")
        rows = partial(module.rows, self._source)
        table = Table(self._source, rows, spreadsheet=self.format != "tsv")
        by_unit = "source" in table.layout.roles
        return partial(
            read_unit_rows if by_unit else read_message_rows, table
        ), table.layout.columns

    def _checked(self) -> Iterator[MessageRecord]:
        number = 0
        seen: set[str] = set()
        for number, record in enumerate(self._records(), 1):
            if not record.text.isprintable() or "\ufffd" in record.text:
                for character in sorted(set(_UNUSUAL.findall(record.text)) - seen):
                    seen.add(character)
                    self._source.warn(
                        f"The unusual character U+{ord(character):04X} occurs, first in message "
                        f"{number:,}. It is kept as it is."
                    )
            yield record
        if not number:
            raise FormatError(" ".join(["The file holds no messages.", *self.warnings[:1]]))


def read(
    path: Path, options: ReadOptions = _DEFAULTS, *, name: str = "", limit: int | None = None
) -> Reading:
    """Recognize the file at `path`, which its owner knows by `name`.

    With a `limit`, the file is read as if it ended after so many messages.
    """
    options.check()
    with _file_errors():
        source = Source(path, options, name)
        if not path.is_file():
            raise FormatError(f"{source.name} is a folder or a pipe, not a file.")
        return Reading(source, limit)


def _hidden(column: Column, hide: Pseudonymizer) -> Column:
    samples = (hide.speakers.get(value) or hide.text(value) for value in column.samples)
    return replace(column, samples=tuple(samples))


@contextmanager
def _file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        where = f" {error.filename}" if error.filename else " the file"
        raise FormatError(f"Cannot read{where}: {error.strerror or error}.") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError) as error:
        raise FormatError("The archive is damaged or cut short.") from error
