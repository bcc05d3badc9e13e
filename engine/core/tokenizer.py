"""Cuts chat text into token spans without altering a character.

White space is what `str.isspace` says it is. No token holds any, and nothing else lies between
tokens. Every pattern either consumes what it scans or looks a bounded distance ahead, so the time
is linear in the length of the text.
"""

import re
from functools import lru_cache

import regex

Span = tuple[int, int]

# Transcriptions of old prints keep some of their letters in the private use area.
_LETTER = r"[\p{L}\p{M}\p{N}\p{Co}]"
_APOSTROPHES = "'’´`"
_APOSTROPHE = f"[{_APOSTROPHES}]"
_OPENING_QUOTES = "'‘‚`"

_WUS_START = r"(?:emoji|media|empty|encrypted|system)Q(?=[A-Za-z0-9])"
_WUS = rf"{_WUS_START}.(?:(?!{_WUS_START})[A-Za-z0-9_])*+"
_PLACEHOLDER = r"\[[A-Z][A-Za-z]{2,30}\d{0,6}\]"
_PICTURE = r"\p{Extended_Pictographic}[\p{Emoji_Modifier}\p{M}\U000E0020-\U000E007F]*+"
_KEYCAP = r"[0-9#*]\uFE0F?\u20E3"
EMOJI = (
    rf"{_PICTURE}(?:\u200D{_PICTURE})*+\u200D?|{_KEYCAP}"
    r"|\p{Regional_Indicator}{1,2}\uFE0F?|\p{Emoji_Modifier}"
)
_IN_LINK = r"[^\s<>\"()«»“”„\p{Extended_Pictographic}\p{Regional_Indicator}]"
_LINK_END = r"(?<![.,;:!?…\]'’])"
_LINK_REST = rf"(?:{_IN_LINK}|\({_IN_LINK}{{1,80}}+\))+{_LINK_END}"
# Without a path, only endings that are no words: people also type "guet.de" for "guet. de".
_DOMAIN = (
    rf"(?<![\w.-])(?:[A-Za-z0-9-]{{1,63}}+\.){{1,4}}"
    rf"(?:[a-z]{{2,4}}/(?=[\w@?#]){_LINK_REST}|(?:com|org|ch)(?!{_LETTER}))"
)
_LINK = rf"(?i:https?://|www\.){_LINK_REST}|{_DOMAIN}"
EMAIL = r"(?<![\w+])\w[\w.+-]{0,63}+@[\w-]{1,63}+(?:\.[\w-]{1,63}+){1,8}"
_TAG = r"(?<!\w)[@#][\p{L}\p{N}_]\w*+"
_EMOTICON = (
    r"(?:>?[:;=][-'’^]?(?:D++|[PpOoSsXx3d/\\|*$@\]])|[xX]D++|</?3++|[oO0][._][oO]|[T;]_[T;]|\\o/)"
    rf"(?!{_LETTER})|>?[:;=][-'’^]?(?:\)++|\(++)|\^[._-]?\^++|-[._]++-|\*[._-]\*|>[._]<"
)
_SPECIAL = "|".join((EMOJI, _WUS, _PLACEHOLDER, EMAIL, _LINK, _TAG, _EMOTICON))

_RUN = rf"(?:(?!{_WUS_START}|{_KEYCAP}){_LETTER})++"
_JOINER = rf"{_APOSTROPHE}|[-_⸗¬\u2010\u2011\u00AD\u200C\u200D]|(?<=\d)[.,:](?=\d)"
_ABBREVIATION = rf"(?:\p{{L}}\p{{M}}{{0,3}}\.){{2,6}}(?!{_LETTER}|\.)"
# An apostrophe before one or two letters marks an elision ('s, 'ne); before more it opens a quote.
_ELISION = rf"{_APOSTROPHE}(?=\p{{L}}{{1,2}}+(?!{_LETTER}|{_APOSTROPHE}))"
_WORD = rf"(?:{_ELISION})?{_RUN}(?:(?:{_JOINER}){_RUN})*+{_APOSTROPHE}?"
_MARKS = r"[.!?…]++|(?P<mark>[^\[:;=@#<*])(?P=mark)*+\p{M}*+|.\p{M}*+"

_TOKEN = regex.compile(
    rf"(?P<special>{_SPECIAL})|{_ABBREVIATION}|{_WORD}|\*{{2,}}(?![\uFE0F\u20E3])|{_MARKS}",
    regex.DOTALL,
)
_CHUNK = re.compile(r"\S+")
_WORDLESS = regex.compile(r"[^\p{L}\p{N}\p{Co}]++")
_MASKED_NUMBER = re.compile(r"\+?N[N.,:'’/-]*N")
_LINK_TOKEN = regex.compile(_LINK)
_LONGEST_CACHED = 40


def token_spans(text: str) -> list[Span]:
    """The start and end of each token; everything between them is white space."""
    spans: list[Span] = []
    in_quote = False
    for match in _CHUNK.finditer(text):
        chunk = match[0]
        if chunk.isalpha() and "Q" not in chunk:
            spans.append(match.span())
            continue
        offset = match.start()
        for start, end in (_cut_cached if len(chunk) <= _LONGEST_CACHED else _cut)(chunk):
            # An apostrophe after a word marks an elision (s'), unless it closes a quotation.
            if in_quote and chunk[end - 1] in _APOSTROPHES + "‘":
                in_quote = False
                if end - start > 1 and chunk[end - 2].isalnum():
                    spans.append((offset + start, offset + end - 1))
                    start = end - 1
            elif end - start == 1 and chunk[start] in _OPENING_QUOTES:
                in_quote = chunk[end : end + 1].isalnum()
            spans.append((offset + start, offset + end))
    return spans


def tokenize(text: str) -> list[str]:
    return [text[start:end] for start, end in token_spans(text)]


def is_protected(token: str) -> bool:
    """Whether the token is an emoji, emoticon, link, tag, placeholder or punctuation."""
    if not token or (token.isalpha() and token.islower()):
        return False
    if _WORDLESS.fullmatch(token) or _MASKED_NUMBER.fullmatch(token):
        return True
    # Pseudonymizing a mention leaves @[FirstName] as one token.
    return all(match["special"] for match in _TOKEN.finditer(token.replace("@[", "[")))


def is_link(token: str) -> bool:
    return "." in token and "@" not in token.partition("/")[0] and bool(_LINK_TOKEN.match(token))


def _cut(chunk: str) -> tuple[Span, ...]:
    return tuple(match.span() for match in _TOKEN.finditer(chunk))


_cut_cached = lru_cache(maxsize=1 << 16)(_cut)
