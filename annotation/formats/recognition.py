"""Tells a file's format from its content, and from its name where the content leaves a doubt."""

import re
import zipfile
from pathlib import PurePosixPath

from annotation.formats import csv_rows, limits, whatsapp
from annotation.formats.records import FormatError, OptionNeeded
from annotation.formats.source import Source

_UNREADABLE = {
    b"%PDF-": "a PDF file. Save its text as plain text",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file. Save it as .xlsx or as text",
    b"{\\rtf": "an RTF file. Save it as plain text",
    b"\x1f\x8b": "compressed with gzip. Unpack it first",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
}
_BY_SUFFIX = {".xml": "tei", ".tei": "tei", ".jsonl": "jsonl", ".ndjson": "jsonl"}
_BY_SUFFIX |= {".json": "jsonl", ".conllu": "conllu", ".csv": "csv"}
_XML = re.compile(r"<\?xml\s|<!DOCTYPE\s|<!--|<(?:TEI|teiCorpus)\b|<\w+\s[^>]*xmlns")
_JSON = re.compile(r'\[?\s*\{\s*"[^"]*"\s*:')
_CONLLU = re.compile(r"1(?:-\d+)?(?:\t[^\t]+){9}\t*")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")


def recognize(source: Source) -> str:
    """The name of the format. For a zipped chat, `source` is pointed at the chat inside."""
    if source.sample.startswith((b"PK\x03\x04", b"PK\x05\x06")) and _open_archive(source):
        return "xlsx"
    limits.check_file(source.size)
    for start, what in _UNREADABLE.items():
        if source.sample.startswith(start):
            raise FormatError(f"This is {what}.")
    if source.options.format:
        return source.options.format
    # XML declares its own encoding, and may be a single line of any length.
    suffix = source.name.suffix.lower()
    start = source.sample[:400].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if suffix != ".tsv" and _XML.match(start.decode("latin-1")):
        return "tei"
    return _text_format(source, suffix)


def _text_format(source: Source, suffix: str) -> str:
    lines = [line for line in source.head if line.strip()]
    if not lines:
        return "text"
    opening = "".join(lines)[:4000]
    if len(_CONTROL.findall(opening)) > max(8, len(opening) // 20):
        cause = "This is not a text file, or it is UTF-16 without a byte-order mark (--encoding)."
        raise OptionNeeded(cause, option="encoding")
    if whatsapp.is_export(lines):
        return "whatsapp"
    if _JSON.match(lines[0].lstrip()):
        return "jsonl"
    if _CONLLU.fullmatch(next((line for line in lines if not line.startswith("#")), "")):
        return "conllu"
    table_suffix = suffix in (".tsv", ".tab")
    tabbed = sum("\t" in line.strip() for line in lines)
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    if suffix in (".xlsx", ".zip"):
        raise FormatError(f"The file is named {suffix} but is no such file, or is damaged.")
    spaced = sum(" " in line.strip() and "\t" not in line for line in lines)
    if tabbed * 2 >= len(lines) or (tabbed and (table_suffix or tabbed > spaced)):
        return "csv" if csv_rows.quoted_by_spreadsheet(lines) else "tsv"
    if table_suffix:
        return _table_without_tabs(source, spaced * 2 > len(lines))
    if csv_rows.header_separator(lines[:1]) and lines[0].count(" ") <= 1:
        return "csv"
    breaks = "\n".join(line.strip() for line in source.head).strip().count("\n\n")
    return "tsv" if not spaced and breaks and len(lines) >= 3 * (breaks + 1) else "text"


def _table_without_tabs(source: Source, spaced: bool) -> str:
    separator = csv_rows.find_separator(source.head)
    # In a list of tokens, a comma stands alone.
    if separator not in ("", "\t") and any(
        separator in line.strip(separator) for line in source.head[:5]
    ):
        return "csv"
    if spaced:
        raise OptionNeeded(
            "The file is named as TSV but has spaces where tabs belong. Put a tab between source "
            "and normalization, or read it as plain text (--from text).",
            next(number for number, line in enumerate(source.head, 1) if " " in line.strip()),
            option="format",
        )
    return "tsv"


def _open_archive(source: Source) -> bool:
    """Whether the archive is a workbook; if not, choose the text file in it."""
    with zipfile.ZipFile(source.path) as archive:
        members = archive.infolist()
    names = {member.filename for member in members}
    if "xl/workbook.xml" in names:
        limits.check_expansion(source.size, sum(member.file_size for member in members))
        held = (m.file_size for m in members if not m.filename.startswith("xl/worksheets/"))
        if max(held) > limits.WORKBOOK_PART_BYTES:
            limit = f"{limits.WORKBOOK_PART_BYTES >> 20} MiB"
            raise FormatError(f"The workbook's text is over the limit of {limit}. Save it as CSV.")
        return True
    if "[Content_Types].xml" in names or "mimetype" in names:
        raise FormatError("This is an office document. Save it as .xlsx, CSV or plain text.")
    texts = [m for m in members if re.search(r"(?i)(?:^|/)[^./][^/]*\.txt$", m.filename)]
    chats = [m for m in texts if re.search(r"(?i)_chat\.txt$|whatsapp[^/]*$", m.filename)] or texts
    if len(chats) != 1:
        raise FormatError(
            f"The archive holds {len(chats)} text files where one chat was expected. Unpack it."
        )
    member = chats[0]
    if member.flag_bits & 1:
        raise FormatError("The archive is protected by a password. Unpack it first.")
    limits.check_expansion(member.compress_size, member.file_size)
    source.member, source.size = member, member.file_size
    source.name = PurePosixPath(member.filename)
    del source.sample
    return False
