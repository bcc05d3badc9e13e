"""Reads a chat as WhatsApp exports it on Android and iOS, leaving the text untouched."""

import re
from collections.abc import Iterator
from datetime import datetime

from annotation.formats import dates
from annotation.formats.limits import check_message
from annotation.formats.messages import from_text
from annotation.formats.records import FormatError, Kind, MessageRecord
from annotation.formats.source import Source

_MARKS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"
_WITHOUT_MARKS = dict.fromkeys(map(ord, _MARKS))
_STAMP = rf"{dates.DATE}[{_MARKS}]?,?\s+(?:(?:um|à|a las|ob)\s)?{dates.CLOCK}"
_STYLES = (
    re.compile(rf"[{_MARKS}]*{_STAMP}\s[-–]\s"),
    re.compile(rf"[{_MARKS}]*\[{_STAMP}\]\s?"),
    # Exports from iPhones before 2018.
    re.compile(rf"[{_MARKS}]*{_STAMP}:\s"),
)
# iOS starts everything that a person did not type with a left-to-right mark.
_IOS_NOTICE = "\u200e"
_OMITTED = (
    r"(?i:omitted|ausgeschlossen|weggelassen|omise?s?|absente?s?|omess[oia]|omitid[oa]s?|ocult[oa]"
    r"|weggelaten|izpuščen[aoi]?|ni vključen[aoi]?)"
)
_MEDIA = re.compile(
    rf"<[^<>\n]{{0,40}}{_OMITTED}>|<(?:attached|Anhang|adjunto|pièce jointe|allegato)\s?: [^>\n]+>"
    r"|[^\n]{1,200}\.\w{2,5} \((?:file attached|Datei angehängt|archivo adjunto|fichier joint"
    r"|file allegato|bestand bijgevoegd|datoteka je priložena)\)"
    r"|(?:IMG|VID|PTT|AUD|STK|DOC)-\d{8}-WA\d+\.\w+ \([^)\n]+\)"
    r"|[^\W\d]{1,20}\s?: https://maps\.google\.com/\S+"
)
_IOS_MEDIA = re.compile(rf"\u200e(?:[^\u200e\n]{{1,40}} {_OMITTED}|<[^:>\n]{{1,20}}: [^>\n]+>)$")
_NOTICES = re.compile(
    r"(?:This message was deleted|You deleted this message|Diese Nachricht wurde gelöscht"
    r"|Du hast diese Nachricht gelöscht|Se eliminó este mensaje|Eliminaste este mensaje"
    r"|Ce message a été supprimé|Vous avez supprimé ce message|Questo messaggio è stato eliminato"
    r"|Hai eliminato questo messaggio|To sporočilo je bilo izbrisano|Dit bericht is verwijderd"
    r"|Missed (?:voice|video) call|Verpasster (?:Sprach|Video)anruf)\.?"
)
_EDITED = re.compile(
    r" ?\u200e?<(?:This message was edited|Diese Nachricht wurde bearbeitet|Se editó este mensaje"
    r"|Ce message a été modifié|Questo messaggio è stato modificato|Dit bericht is bewerkt"
    r"|To sporočilo je bilo urejeno)\.?>$"
)
# A system line holds a colon only inside a quoted group name, or after a long sentence.
_SENDER = re.compile(r'((?:[^:"„“«\n]|"[^":\n]*"){1,80}):([ \xa0\n]|$)?')


def is_export(lines: list[str]) -> bool:
    """Whether one of the first lines is a header, as when a title was typed above the chat."""
    headers = [any(style.match(line) for style in _STYLES) for line in lines[:10]]
    return headers[0] or sum(headers) * 2 >= len(headers)


def title(source: Source) -> str:
    """A name without the participant who is in the file's name."""
    header = next(filter(None, map(_style(source).match, source.head)))
    return f"WhatsApp chat from {header['date']}"


def read(source: Source) -> Iterator[MessageRecord]:
    style = _style(source)
    headers = ((n, h) for n, line in source.lines(tracked=False) if (h := style.match(line)))
    order = dates.settle_order(headers, source.options.date_order)
    senders: set[str] = set()
    for line, header, body in _entries(source, style):
        yield from _messages(body, dates.to_time(header, order, line), line, senders)


def _style(source: Source) -> re.Pattern[str]:
    """A file has one style, so a header of another is a quotation pasted into a message."""
    for line in source.head:
        for style in _STYLES:
            if style.match(line):
                return style
    raise FormatError("No line starts with the date and time of a WhatsApp message.", 1)


def _entries(source: Source, style: re.Pattern[str]) -> Iterator[tuple[int, re.Match[str], str]]:
    start, header, size = 0, None, 0
    body: list[str] = []
    for number, line in source.lines():
        if match := style.match(line):
            if header:
                yield start, header, "\n".join(body)
            start, header, body = number, match, [line[match.end() :]]
            size = 0
        elif header:
            body.append(line)
            size += len(line) + 1
            check_message(size, start)
        elif line.strip():
            source.warn("Text above the first message was left out.", number)
    while len(body) > 1 and not body[-1].strip():
        body.pop()
    if header:
        yield start, header, "\n".join(body)


def _messages(body: str, time: datetime, line: int, senders: set[str]) -> Iterator[MessageRecord]:
    """One message, or a media notice and its caption."""
    match = _SENDER.match(body)
    sender = match[1].translate(_WITHOUT_MARKS).strip().removeprefix("~").strip() if match else ""
    if not match or not sender or (match[2] is None and sender not in senders):
        yield from_text(body.lstrip(_MARKS), line, time=time, kind=Kind.SYSTEM)
        return
    senders.add(sender)
    text, edits = _EDITED.subn("", body[match.end() :])
    bare = text.lstrip(_MARKS)
    first, _, caption = bare.partition("\n")
    if _MEDIA.fullmatch(first.rstrip()):
        parts = [(Kind.MEDIA, first), (Kind.TEXT, caption)]
    elif media := _IOS_MEDIA.search(text):
        # Before the notice of a document stand its name and its number of pages.
        caption = text[: media.start()].removesuffix(" ")
        notice = bare if re.search(r"\.\w{2,5}(?: • .*)?$", caption) else media[0][1:]
        parts = [(Kind.MEDIA, notice), (Kind.TEXT, "" if notice == bare else caption)]
    elif _NOTICES.fullmatch(bare) or (text.startswith(_IOS_NOTICE) and bare[:1] != "@"):
        parts = [(Kind.SYSTEM, bare)]
    else:
        parts = [(Kind.TEXT, text)]
    metadata = {"edited": "yes"} if edits else {}
    for index, (kind, part) in enumerate(parts):
        if not index or part.strip(_MARKS + " \n"):
            yield from_text(part, line, speaker=sender, time=time, kind=kind, metadata=metadata)
