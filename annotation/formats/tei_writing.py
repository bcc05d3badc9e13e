"""Writes TEI P5: `<post>` for chats, `<s>` for prose, and `<choice>` for each changed unit."""

import re
import shutil
import unicodedata
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from itertools import groupby
from tempfile import SpooledTemporaryFile
from typing import BinaryIO

from annotation.formats.messages import gaps
from annotation.formats.records import Header, Kind, MessageRecord, UnitRecord

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LANGUAGE = re.compile(r"[A-Za-z]{1,8}(?:-[A-Za-z0-9]{1,8})*")
_ENTITIES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
    | {space: f"&#{ord(space)};" for space in "\t\n\r"}
)
_CONVENTIONS = (
    "A changed unit is a choice of orig and reg. A bare w or pc was confirmed as it is, unless its "
    "type is undecided. A reg of type machine is a model's suggestion that nobody has checked."
)


class _Ids(dict[str, str]):
    """Valid, distinct ids for names, made on first use."""

    def __init__(self, prefix: str) -> None:
        self.prefix = prefix

    def __missing__(self, name: str) -> str:
        return self.setdefault(name, f"{self.prefix}{len(self) + 1}")


class _Body:
    """Renders messages and remembers everyone whom they point at."""

    def __init__(self, header: Header) -> None:
        self.speakers = _Ids("speaker")
        self.people = _Ids("person")
        self.models = _Ids("model")
        self.languages = dict.fromkeys([header.language])

    def message(self, record: MessageRecord) -> str:
        self.languages[record.language] = None
        attributes = _language(record.language)
        content = "".join(
            f'<note type="metadata" n="{_attribute(key)}">{_text(value)}</note>'
            for key, value in record.metadata.items()
        ) + self._units(record)
        if not (record.speaker or record.time or record.kind != Kind.TEXT or not record.spans):
            return f"<p><s{attributes}>{content}</s></p>\n"
        if record.speaker:
            attributes += f' who="#{self.speakers[record.speaker]}"'
        if record.time:
            attributes += f' when="{_when(record.time)}"'
        if record.kind != Kind.TEXT:
            attributes += f' type="{record.kind}"'
        return f"<post{attributes}>{content}</post>\n"

    def _units(self, record: MessageRecord) -> str:
        tokens, spaces = record.tokens, gaps(record)
        last = len(tokens) - 1
        parts = [_exact_gap(spaces[0])]
        for unit in record.covering_units():
            mark = ' type="undecided"' if unit.target is None else ""
            words = []
            for index in range(unit.start, unit.end):
                gap = spaces[index + 1]
                join = ' join="right"' if not gap and index < last else ""
                words.append(_token(tokens[index], mark + join))
                words.append(" " if gap == " " and index < last else _exact_gap(gap))
            after = words.pop()
            unchanged = len(words) == 1 and unit.target == tokens[unit.start] and not unit.machine
            if unit.target is None or unchanged:
                parts += [*words, after]
            else:
                reg = " ".join(map(_token, unit.target.split()))
                orig = f"<orig>{''.join(words)}</orig>"
                parts.append(f"<choice>{orig}<reg{self._credit(unit)}>{reg}</reg></choice>{after}")
        return "".join(parts)

    def _credit(self, unit: UnitRecord) -> str:
        credit = ""
        if unit.machine:
            credit = f' type="machine" resp="#{self.models[unit.resp or "model"]}"'
        elif unit.resp:
            credit = f' resp="#{self.people[unit.resp]}"'
        if unit.confidence is not None:
            credit += f' cert="{min(1.0, max(0.0, unit.confidence))}"'
        return credit


def write(records: Iterable[MessageRecord], out: BinaryIO, header: Header) -> None:
    body = _Body(header)
    # The header must declare whoever the body points at, so the body waits in a file.
    with SpooledTemporaryFile(max_size=1 << 22) as spool:
        for document, messages in groupby(records, key=lambda record: record.document):
            name = f' n="{_attribute(document)}"' if document else ""
            spool.write(f'<div type="document"{name}>\n'.encode())
            for record in messages:
                spool.write(body.message(record).encode())
            spool.write(b"</div>\n")
        if not spool.tell():
            spool.write(b"<p/>\n")
        out.write(_opening(header, body).encode())
        spool.seek(0)
        shutil.copyfileobj(spool, out)
    out.write(b"</body>\n</text>\n</TEI>\n")


def _opening(header: Header, body: _Body) -> str:
    credits = "".join(
        f'<respStmt xml:id="{key}"><resp>{task}</resp><name>{_attribute(name)}</name></respStmt>\n'
        for task, ids in (("normalization", body.people), ("machine suggestions", body.models))
        for name, key in ids.items()
    )
    rules = "".join(
        f"<p>{_attribute(line)}</p>\n"
        for text in (_CONVENTIONS, header.quality_statement, header.guidelines)
        for line in text.splitlines()
        if line.strip()
    )
    languages = "".join(
        f'<language ident="{code}"/>' for code in body.languages if _LANGUAGE.fullmatch(code)
    )
    speakers = "".join(
        f'<person xml:id="{key}"><persName>{_attribute(name)}</persName></person>\n'
        for name, key in body.speakers.items()
    )
    profile = f"<langUsage>{languages}</langUsage>\n" if languages else ""
    if speakers:
        profile += f"<particDesc><listPerson>\n{speakers}</listPerson></particDesc>\n"
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader>
<fileDesc>
<titleStmt>
<title>{_attribute(header.title or "Untitled")}</title>
{credits}</titleStmt>
<publicationStmt><p>Unpublished.</p></publicationStmt>
<sourceDesc><p>Exported from normapp.</p></sourceDesc>
</fileDesc>
<encodingDesc>
<editorialDecl><normalization method="markup" n="normapp">
{rules}</normalization></editorialDecl>
</encodingDesc>
<profileDesc>
{profile}</profileDesc>
</teiHeader>
<text{_language(header.language)}>
<body>
"""


def _token(token: str, attributes: str = "") -> str:
    if token.isalnum():
        return f"<w{attributes}>{token}</w>"
    tag = "pc" if _is_punctuation(token) else "w"
    return f"<{tag}{attributes}>{_text(token)}</{tag}>"


def _is_punctuation(token: str) -> bool:
    return all(unicodedata.category(character)[0] == "P" for character in token)


def _exact_gap(gap: str) -> str:
    return f'<c type="space" xml:space="preserve">{_text(gap)}</c>' if gap else ""


def _text(text: str) -> str:
    """XML cannot hold most control characters, so an empty glyph gives their code."""
    escaped = text.translate(_ENTITIES)
    return _NOT_XML.sub(lambda match: f'<g type="code" n="{ord(match[0]):04X}"/>', escaped)


def _attribute(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text.translate(_ENTITIES))


def _language(code: str) -> str:
    return f' xml:lang="{code}"' if _LANGUAGE.fullmatch(code) else ""


def _when(time: datetime) -> str:
    offset = time.utcoffset()
    # XML Schema knows only zones of whole minutes, up to 14 hours.
    if offset and (offset % timedelta(minutes=1) or abs(offset) > timedelta(hours=14)):
        time = time.astimezone(UTC)
    return time.isoformat()
