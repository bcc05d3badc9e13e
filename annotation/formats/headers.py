"""Tells a table's header, title and comments from its data."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

Row = tuple[int, list[str]]

HEAD_ROWS = 2000
"""So many rows settle a table's layout."""

# In order of precedence: "normalized text" is a target, and "message id" is no text.
_HEADER_WORDS = {
    "target": "target tgt trg norm normal normalization normalisation normalized normalised "
    "normalisierung normalisiert normalform gold reg standard hochdeutsch standarddeutsch "
    "modern modernized modernised corrected correction korrektur ziel output ausgabe "
    "schriftdeutsch normalizacija normalizirano",
    "speaker": "speaker sender author user username from who spk sprecher sprecherin absender "
    "autor name",
    "time": "time timestamp datetime when created sent zeit uhrzeit zeitstempel",
    "date": "date datum",
    "language": "language lang sprache",
    "source": "source src original orig token form word wordform raw dialect dialekt mundart "
    "schweizerdeutsch wort wortform quelle input eingabe transcription transkription historical "
    "izvirnik",
    "text": "text message msg nachricht tweet post sentence satz utterance content body inhalt",
    "document": "document doc dokument",
    "status": "status",
    "resp": "resp",
    "confidence": "confidence",
    "kind": "kind",
}
ROLES = (*_HEADER_WORDS, "message")
_VOCABULARY = {role: set(words.split()) for role, words in _HEADER_WORDS.items()}
_FILLERS = {"id", "no", "nr", "number", "at", "of", "the", "value", "spelling", "column"}
_KNOWN = _FILLERS.union(*_VOCABULARY.values())
_NUMBERING = {"id", "no", "nr", "number"}
HEADER_WITHIN = 20


def is_comment(cells: Sequence[str]) -> bool:
    """`#` and `#tag` are tokens; a comment has a space in it and nothing beside it."""
    return cells[0][:1] == "#" and " " in cells[0].strip() and not "".join(cells[1:]).strip()


def filled(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if "".join(row[1]).strip() and not is_comment(row[1])]


def role_of(header: str) -> str:
    words = set(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header).lower()))
    if not words <= _KNOWN:
        return ""
    role = next((role for role, known in _VOCABULARY.items() if words & known), "")
    if words & _NUMBERING and role not in ("speaker", "document"):
        return "message" if role == "text" else ""
    return role


def find_header(rows: Sequence[Row]) -> Row | None:
    """The first row that names the text or source column and is no pair of ordinary words."""
    rows = filled(rows)[:HEADER_WITHIN]
    for position, (line, cells) in enumerate(rows):
        names = [cell.strip() for cell in cells if cell.strip()]
        roles = {role_of(name) for name in names} - {""}
        if not roles & {"source", "text", "target"}:
            continue
        # A row such as form, from corrects a typing error.
        unlike = len(names) > 1 and not alike(names[0], names[1])
        if len(roles) > 1 and ("target" in roles or len(names) > 2 or unlike):
            return line, cells
        titles_above = all(filled_cells(above) < max(2, len(names)) for _, above in rows[:position])
        if titles_above and unlike:
            return line, cells
    return None


def doubtful_header(rows: Sequence[Row]) -> Row | None:
    """The first row, if its two cells may be names that `role_of` does not know.

    Names are numbered (V1, V2), or are capitalized words that are unlike each other and that the
    rows below never use. Few units are so.
    """
    if len(rows := filled(rows)) < 2 or filled_cells(rows[0][1]) != 2:
        return None
    left, right = (cell.strip() for cell in rows[0][1] if cell.strip())
    numbered = left[:-1] == right[:-1] and left[-1] + right[-1] in ("01", "12")
    named = all(len(n) > 3 and n[0].isupper() and n.count(" ") < 2 for n in (left, right))
    if not numbered and (not named or alike(left, right, 0.5)):
        return None
    below = {cell.strip().lower() for _, cells in rows[1:] for cell in cells}
    return None if below & {left.lower(), right.lower()} else rows[0]


def find_title(rows: Sequence[Row]) -> int:
    """The last line of a title above a table that has no header, or 0."""
    data = filled(rows)
    blank = {line for line, cells in rows if not "".join(cells).strip()}
    end = 0
    for line, cells in data[:5]:
        if filled_cells(cells) > 1:
            return end
        if " " not in cells[0].strip() or (len(cells) > 1 and line + 1 not in blank):
            return end
        end = line
    return 0


def alike(left: str, right: str, least: float = 0.4) -> bool:
    return SequenceMatcher(None, left[:40].lower(), right[:40].lower()).ratio() >= least


def filled_cells(cells: Sequence[str]) -> int:
    return sum(1 for cell in cells if cell.strip())
