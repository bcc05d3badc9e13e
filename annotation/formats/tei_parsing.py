"""Feeds an XML file to expat in pieces, without letting it reach any other file."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NoReturn, Protocol
from xml.parsers import expat

from annotation.formats import limits
from annotation.formats.records import FormatError
from annotation.formats.source import Source

TEI = "http://www.tei-c.org/ns/1.0"
XML = "http://www.w3.org/XML/1998/namespace "
NORM_ATTRIBUTES = ("norm", "normalised", "normalized", "reg")
_PIECE = 1 << 16
_SURVEY_PIECES = 4

Attributes = dict[str, str]


class Handler(Protocol):
    def start(self, tag: str, attributes: Attributes, line: int) -> None: ...
    def end(self) -> None: ...
    def characters(self, text: str) -> None: ...


def parse(source: Source, handler: Handler) -> Iterator[int]:
    """Call the handler for each event, and yield the number of bytes read after each piece."""
    parser = expat.ParserCreate("utf-8" if source.options.encoding else None, " ")
    depth = 0

    def start(name: str, attributes: Attributes) -> None:
        nonlocal depth
        depth += 1
        if depth > limits.XML_DEPTH:
            refuse(f"Elements are nested deeper than the limit of {limits.XML_DEPTH}.")
        namespace, _, tag = name.rpartition(" ")
        if depth == 1 and (namespace not in ("", TEI) or tag.lower() == "html"):
            refuse(f"This is XML but not TEI: its root element is <{tag}>.")
        handler.start(tag, attributes, parser.CurrentLineNumber)

    def end(_: str) -> None:
        nonlocal depth
        depth -= 1
        handler.end()

    def refuse(cause: str) -> NoReturn:
        raise FormatError(cause, parser.CurrentLineNumber)

    def refuse_entity(*_: object) -> NoReturn:
        refuse("An entity refers to another file, which is never opened. Put its text in place.")

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = handler.characters
    parser.ExternalEntityRefHandler = refuse_entity
    parser.SkippedEntityHandler = refuse_entity
    done = 0
    try:
        for piece in _pieces(source):
            parser.Parse(piece, False)
            done += len(piece)
            # Expat keeps an unfinished tag or comment in memory.
            if done - parser.CurrentByteIndex > limits.LINE_CHARACTERS:
                refuse(f"A tag is longer than the limit of {limits.LINE_CHARACTERS:,} characters.")
            yield done
        parser.Parse(b"", True)
        yield done
    except expat.ExpatError as error:
        cause = f"The XML is not well-formed at column {error.offset + 1}"
        raise FormatError(f"{cause}: {expat.ErrorString(error.code)}.", error.lineno) from None
    except FormatError:
        raise
    except (LookupError, ValueError) as error:
        if depth:
            raise
        raise FormatError(f"The declared encoding cannot be read ({error}).", 1) from None


def _pieces(source: Source) -> Iterator[bytes]:
    if source.options.encoding:
        yield from (f"{line}\n".encode() for _, line in source.lines(tracked=False))
        return
    with source.open() as stream:
        while piece := stream.read(_PIECE):
            yield piece


@dataclass(slots=True)
class Survey:
    """What holds for the whole file and must be known before its first message."""

    normalized: bool = False
    explicit_spaces: bool = False
    _in_c: bool = False

    def start(self, tag: str, attributes: Attributes, line: int) -> None:
        self._in_c = tag == "c" and attributes.get("type") != "space"
        self.normalized |= (
            tag == "reg"
            or (tag in ("w", "pc") and not attributes.keys().isdisjoint((*NORM_ATTRIBUTES, "orig")))
            or (tag == "normalization" and attributes.get("n") == "normapp")
        )

    def end(self) -> None:
        self._in_c = False

    def characters(self, text: str) -> None:
        self.explicit_spaces |= self._in_c and text.isspace()


def survey(source: Source) -> Survey:
    found = Survey()
    for done in parse(source, found):
        if found.normalized and done >= _SURVEY_PIECES * _PIECE:
            break
    return found
