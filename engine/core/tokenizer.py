"""Cuts chat text into token spans without altering a character."""

import regex

Span = tuple[int, int]

_LETTER = r"[\p{L}\p{M}\p{N}]"
_APOSTROPHE = r"['’´`ʼ]"
_WUS_START = r"(?:emoji|media|empty|encrypted|system)Q"
_WUS = rf"{_WUS_START}(?:(?!{_WUS_START})[A-Za-z0-9])+"
_PLACEHOLDER = r"\[[A-Z][A-Za-z]{2,30}\d{0,6}\]"
_LINK = r"(?i:https?://|www\.)[^\s<>\"]*[^\s<>\".,;:!?)\]'’»“”]"
_EMAIL = r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}"
_TAG = r"(?<!\w)[@#]\w+"
_EMOTICON = (
    rf"(?:[:;=][-'^]?(?:\)+|\(+|D+|[PpOoSs/\\|*$])|[xX]D+|</?3+|\^[._-]?\^|-[._]+-|[oO][._][oO])"
    rf"(?!{_LETTER})|[:;][-']?[()]+"
)
_EMOJI = r"(?=[\p{Extended_Pictographic}\p{Regional_Indicator}]|[\d#*]\uFE0F?\u20E3)\X"
_NUMBER = r"\d+(?:[.,:'’]\d+)+"
_PLAIN = rf"(?:(?!{_WUS_START}|\d\uFE0F?\u20E3){_LETTER})"
# A lone apostrophe at a word's edge marks an elision (`s'`, `'s`) unless it pairs up as a quote.
_WORD = (
    rf"{_PLAIN}+(?:(?:{_APOSTROPHE}|[-_\u00AD\u200C\u200D]){_PLAIN}+)*"
)
_WORD_WITH_ELISION = (
    rf"(?:{_APOSTROPHE}(?=\p{{L}}{{1,2}}(?!{_LETTER}|{_APOSTROPHE})))?{_WORD}"
    rf"(?:(?<!(?:^|\s)['‘‚]{_LETTER}[^'‘’‚]{{0,80}}){_APOSTROPHE})?"
)
_REPEATED = r"[.!?…]+|(?P<mark>[^\s\p{L}\p{M}\p{N}\[:;@#<])(?P=mark)+(?!\p{M})"

_SPECIAL = "|".join((_WUS, _PLACEHOLDER, _LINK, _EMAIL, _TAG, _EMOJI, _EMOTICON))
_TOKEN = regex.compile(
    # The first branch is a short cut for the common case: plain letters up to white space.
    rf"[a-zà-öø-ÿA-PR-Z]+(?=\s|$)|{_SPECIAL}|{_NUMBER}|{_WORD_WITH_ELISION}|{_REPEATED}|\S\p{{M}}*"
)
_PROTECTED = regex.compile(rf"(?:{_SPECIAL})+|N{{3,}}|[^\p{{L}}\p{{N}}]+")


def token_spans(text: str) -> list[Span]:
    """The start and end of each token; everything between them is white space."""
    return [match.span() for match in _TOKEN.finditer(text)]


def tokenize(text: str) -> list[str]:
    return [match[0] for match in _TOKEN.finditer(text)]


def is_protected(token: str) -> bool:
    """Whether the token is an emoji, emoticon, link, tag, placeholder or punctuation."""
    return len(token) <= 2000 and _PROTECTED.fullmatch(token) is not None
