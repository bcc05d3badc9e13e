"""Replaces names, addresses and numbers by placeholders, in the style of the WUS corpus."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import regex

from annotation.formats.messages import from_text
from annotation.formats.records import FormatError, Kind, MessageRecord
from annotation.formats.rewriting import Edit, edit_message, edit_text
from engine.core.tokenizer import EMAIL
from engine.core.units import lookup_key

FIRST_NAME, LAST_NAME, ADDRESS, REDACTED = "[FirstName]", "[LastName]", "[Email]", "[Redacted]"
_NOTICES = {Kind.MEDIA: "mediaQremoved", Kind.SYSTEM: "systemQmsg"}

# Placeholders are passed over. A capital starts a new word, as in @AnnaMeier.
_PERSONAL = regex.compile(
    r"\[(?:FirstName|LastName|Email|Redacted)\]|(?:emoji|media|empty|encrypted|system)Q\w+"
    rf"|(?P<address>{EMAIL})"
    r"|(?P<number>\d++(?:(?:[^\S\n]?[/()\u2011-][^\S\n]?|[^\S\n]|[.'’])\d++)*+)"
    r"|(?P<word>[\p{L}\p{M}]++)"
)
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_CAMEL_PART = regex.compile(r"\p{Lu}?[^\p{Lu}]+|\p{Lu}+(?!\p{Ll})")
_DATE = regex.compile(
    r"\d{4}-\d\d-\d\d|\d\d?([./-])\d\d?\1(?:\d\d){1,2}|\d\d?\.\d\d ?- ?\d\d?\.\d\d"
)
_PHONE_DIGITS = 7
_DIGRAPHS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
# What joins the parts of a name or of a contact's label, and is an everyday word.
_PARTICLE = regex.compile(
    "von|vom|van|der|den|die|das|dem|del|della|des|und|and|the|zum|zur|aus|mit|für"
    "|de|vo|di|da|du|le|la|el|al|im|in|am|us|zu|of"
)

Finder = Callable[[str], list[Edit]]


class Pseudonymizer:
    """Knows a file's speakers from a first pass over its messages."""

    def __init__(self, records: Iterable[MessageRecord], first_speaker: int = 1) -> None:
        self.speakers: dict[str, str] = {}
        self._names: dict[str, str] = {}
        for record in records:
            # iOS gives the group's name as the sender of its notices.
            if (
                record.speaker
                and record.kind != Kind.SYSTEM
                and record.speaker not in self.speakers
            ):
                self.speakers[record.speaker] = f"spk{first_speaker + len(self.speakers)}"
                self._learn(record.speaker)

    def text(self, text: str) -> str:
        return edit_text(text, self._find(text))

    def message(self, record: MessageRecord) -> MessageRecord:
        hidden = _hide(record, self._find)
        if record.kind in _NOTICES:
            # Notices name people who never write, groups, places and files.
            notice = from_text(_NOTICES[record.kind], None)
            hidden = replace(hidden, text=notice.text, spans=notice.spans, units=())
        return replace(hidden, speaker=self.speakers.get(record.speaker, ""))

    def _learn(self, speaker: str) -> None:
        words = [word for word in _WORD.findall(speaker) if len(lookup_key(word)) > 1]
        words = [word for word in words if word[0].isalpha()]
        names = [word for word in words if not _PARTICLE.fullmatch(lookup_key(word))] or words
        # Handles and links run the names together.
        for position, name in enumerate([*names, "".join(words)]):
            key = lookup_key(name)
            plain = regex.sub(r"\p{M}", "", unicodedata.normalize("NFD", key))
            for spelling in (key, plain, key.translate(_DIGRAPHS)):
                self._names.setdefault(spelling, LAST_NAME if position else FIRST_NAME)

    def _find(self, text: str) -> list[Edit]:
        edits: list[Edit] = []
        for match in _PERSONAL.finditer(text):
            if match.lastgroup == "address":
                edits.append((match.start(), match.end(), ADDRESS))
            elif match.lastgroup == "number":
                edits.extend(_masked_digits(match))
            elif match.lastgroup == "word":
                edits.extend(_named(match, self._names))
        return edits


def redact(record: MessageRecord, word: str) -> MessageRecord:
    """The record without `word` in its text, targets, speaker, document name and metadata.

    Tokens and units keep their numbers. A record that does not hold the word comes back equal.
    """
    find = _finder(word)
    hidden = _hide(record, find)
    return replace(hidden, speaker=edit_text(record.speaker, find(record.speaker)))


def redact_text(text: str, word: str) -> str:
    """What `redact` does to each string, for comments, suggestions and titles."""
    return edit_text(text, _finder(word)(text))


def _finder(word: str) -> Finder:
    if not word.strip():
        raise FormatError("Give a word to redact.")
    if _WORD.fullmatch(word := word.strip()):
        names = {lookup_key(word): REDACTED}
        words = regex.compile(rf"{regex.escape(REDACTED)}|(?P<word>[\p{{L}}\p{{M}}]+)")
        return lambda text: [
            edit for match in words.finditer(text) if match["word"] for edit in _named(match, names)
        ]
    # A phrase, a number or an address is matched as a whole; each of its words is replaced.
    forms = {unicodedata.normalize(form, word) for form in ("NFC", "NFD")} | {word}
    spelled = "|".join(r"\s+".join(map(regex.escape, form.split())) for form in sorted(forms))
    phrase = regex.compile(rf"(?<![\p{{L}}\p{{N}}])(?:{spelled})s?(?![\p{{L}}\p{{N}}])", regex.I)
    return lambda text: [
        (part.start(), part.end(), REDACTED)
        for match in phrase.finditer(text)
        for part in regex.finditer(r"\S+", text, pos=match.start(), endpos=match.end())
    ]


def _hide(record: MessageRecord, find: Finder) -> MessageRecord:
    def clean(text: str) -> str:
        return edit_text(text, find(text))

    hidden = edit_message(record, find(record.text))
    units = []
    for unit in record.units:
        target = unit.target and clean(unit.target)
        # The normalization may spell the name in another way, or hold only a part of a phrase.
        if target and target == unit.target and hidden.source(unit) != record.source(unit):
            target = " ".join(hidden.source(unit).split())
        units.append(replace(unit, target=target))
    metadata = {clean(key): clean(value) for key, value in record.metadata.items()}
    return replace(hidden, units=tuple(units), metadata=metadata, document=clean(record.document))


def _named(word: regex.Match[str], names: dict[str, str]) -> Iterator[Edit]:
    if placeholder := _placeholder(word[0], names):
        yield (word.start(), word.end(), placeholder)
    elif not word[0][1:].islower():
        for part in _CAMEL_PART.finditer(word.string, *word.span()):
            if len(part[0]) > 2 and (placeholder := _placeholder(part[0], names)):
                yield (part.start(), part.end(), placeholder)


def _placeholder(word: str, names: dict[str, str]) -> str | None:
    """Also for the genitive (Annas) and for a drawn-out last letter (Annaaa)."""
    key = lookup_key(word)
    if key in names or len(key) < 4:
        return names.get(key)
    stem = key.rstrip(key[-1])
    return (
        names.get(key.removesuffix("s"))
        or names.get(stem + key[-1])
        or (names.get(stem + key[-1] * 2) if key.endswith(key[-1] * 3) else None)
    )


def _masked_digits(number: regex.Match[str]) -> Iterator[Edit]:
    """One N per digit: for all of a phone number, else for groups of three digits or more."""
    groups = list(regex.finditer(r"\d+", number.string, pos=number.start(), endpos=number.end()))
    phone = sum(map(str.isdecimal, _DATE.sub("", number[0], count=1))) >= _PHONE_DIGITS or (
        sum(len(group[0]) for group in groups) >= 10 and not regex.search(r"\s", number[0])
    )
    for group in groups:
        if phone or len(group[0]) >= 3:
            yield from ((at, at + 1, "N") for at in range(*group.span()))
