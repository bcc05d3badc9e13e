"""The plain records that every reader yields and every writer takes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from engine.core.tokenizer import Span


class FormatError(ValueError):
    """A file cannot be read or written; the message names the cause and, if known, the line."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"Line {line}: {cause}" if line else cause)


@dataclass(frozen=True, slots=True)
class Column:
    """A table's column: its number from 1, its header if any, its role or "", and first values."""

    number: int
    name: str
    role: str
    samples: tuple[str, ...]


class OptionNeeded(FormatError):
    """The file is ambiguous, and the choice named by `option` settles it."""

    def __init__(
        self,
        cause: str,
        line: int | None = None,
        *,
        option: str = "",
        columns: tuple[Column, ...] = (),
    ) -> None:
        super().__init__(cause, line)
        self.option = option
        self.columns = columns


class Kind(StrEnum):
    TEXT = "text"
    MEDIA = "media"
    SYSTEM = "system"


@dataclass(frozen=True, slots=True)
class UnitRecord:
    """The tokens `start` to `end - 1`. A `target` of None is undecided; "" is deliberately empty.

    `machine` marks a model's output, which must never be taken for gold; `resp` names the person
    or the model.
    """

    start: int
    end: int
    target: str | None = None
    provenance: str = ""
    resp: str = ""
    machine: bool = False
    confidence: float | None = None


@dataclass(frozen=True, slots=True)
class MessageRecord:
    """A message's exact text and token spans. `units` is empty, or covers every token in order.

    `time` is the wall-clock time that the file gives, with a zone only if it states one.
    """

    text: str
    spans: tuple[Span, ...]
    units: tuple[UnitRecord, ...] = ()
    speaker: str = ""
    time: datetime | None = None
    kind: Kind = Kind.TEXT
    language: str = ""
    document: str = ""
    metadata: Mapping[str, str] = field(default_factory=dict)

    @property
    def tokens(self) -> list[str]:
        return [self.text[start:end] for start, end in self.spans]

    def source(self, unit: UnitRecord) -> str:
        return self.text[self.spans[unit.start][0] : self.spans[unit.end - 1][1]]

    def covering_units(self) -> tuple[UnitRecord, ...]:
        """The units, or one undecided unit per token if the message has none."""
        return self.units or tuple(UnitRecord(i, i + 1) for i in range(len(self.spans)))


@dataclass(frozen=True, slots=True)
class Header:
    """What a writer says about the whole export, before the first message."""

    title: str = ""
    language: str = ""
    models: tuple[str, ...] = ()
    guidelines: str = ""
    quality_statement: str = ""
