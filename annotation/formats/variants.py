"""The two corpus variants: emoji as names or as symbols, and links kept or dropped.

A name is `emojiQ` and the Unicode name in camel case, as in the WUS corpus. The code points of a
sequence are joined by `_`, so that it stays one token and turns back into the same symbol.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache

import regex

from annotation.formats.messages import gaps
from annotation.formats.records import MessageRecord
from annotation.formats.rewriting import Edit, edit_message
from engine.core.tokenizer import EMOJI, Span, is_link

_PREFIX = "emojiQ"
_SHORT_NAMES = {"\u200d": "zwj", "\ufe0f": "vs16"}
_SYMBOL = regex.compile(rf"(?![©®™](?!\uFE0F))(?:{EMOJI})")
_NAME = re.compile(rf"{_PREFIX}((?:(?!{_PREFIX})[A-Za-z0-9_])+)")
_BLOCKS = ((0x23, 0x3A), (0xA9, 0xAF), (0x2000, 0x3300), (0xFE0E, 0xFE10), (0x1F000, 0x1FB00))


def apply_variants(
    records: Iterable[MessageRecord], emoji: str = "", drop_links: bool = False
) -> Iterator[MessageRecord]:
    """For import and export alike. A message that held only links is left out."""
    for record in records:
        if drop_links and record.spans and not (record := without_links(record)).spans:
            continue
        if emoji == "names":
            record = _respelled(record, emoji_to_names)
        elif emoji == "symbols":
            record = _respelled(record, names_to_emoji)
        yield record


def emoji_to_names(text: str) -> str:
    if text.isascii():
        return text
    return _SYMBOL.sub(lambda match: _PREFIX + "_".join(map(_name, match[0])), text)


def names_to_emoji(text: str) -> str:
    """A name that Unicode does not know stays as it is."""

    def symbol(match: re.Match[str]) -> str:
        characters = [_character(name) for name in match[1].split("_")]
        return "".join(characters) if all(characters) else match[0]

    return _NAME.sub(symbol, text)


def without_links(record: MessageRecord) -> MessageRecord:
    tokens = record.tokens
    kept = [not is_link(token) for token in tokens]
    if all(kept):
        return record
    spans: list[Span] = []
    text, gap, places = "", "", [0]
    *before, after = gaps(record)
    for token, keep, space in zip(tokens, kept, before, strict=True):
        gap = gap or space
        if keep:
            text += (gap if spans else before[0]) + token
            spans.append((len(text) - len(token), len(text)))
            gap = ""
        places.append(len(spans))
    units = []
    for unit in record.units:
        start, end, target = places[unit.start], places[unit.end], unit.target
        if target and end - start < unit.end - unit.start:
            target = " ".join(word for word in target.split() if not is_link(word))
        if start < end:
            units.append(replace(unit, start=start, end=end, target=target))
    return replace(record, text=text + after, spans=tuple(spans), units=tuple(units))


def _respelled(record: MessageRecord, respell: Callable[[str], str]) -> MessageRecord:
    edits: list[Edit] = [
        (start, end, new)
        for (start, end), token in zip(record.spans, record.tokens, strict=True)
        if (new := respell(token)) != token
    ]
    units = tuple(replace(u, target=u.target and respell(u.target)) for u in record.units)
    return replace(edit_message(record, edits), units=units)


def _name(character: str) -> str:
    if character in _SHORT_NAMES:
        return _SHORT_NAMES[character]
    name = unicodedata.name(character, "") if _named(character) else ""
    first, *rest = re.findall("[a-z0-9]+", name.lower()) or [f"u{ord(character):04x}"]
    return first + "".join(word.capitalize() for word in rest)


def _named(character: str) -> bool:
    return any(start <= ord(character) < end for start, end in _BLOCKS)


def _character(name: str) -> str:
    if re.fullmatch("u[0-9a-f]{4,5}", name):
        character = chr(int(name[1:], 16))
    else:
        character = _characters().get(name.lower(), "")
    # White space, a control character or a surrogate would break the token.
    unfit = not character or unicodedata.category(character) in ("Zs", "Zl", "Zp", "Cs", "Cc")
    return "" if unfit else character


@cache
def _characters() -> dict[str, str]:
    codes = (code for start, end in _BLOCKS for code in range(start, end))
    return {_name(chr(code)).lower(): chr(code) for code in codes}
