"""Finds a table's header and tells which column is which."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from annotation.formats.records import Column, OptionNeeded

Row = tuple[int, list[str]]

# In order of precedence: "normalized text" is a target, and "message id" is no text.
_HEADER_WORDS = {
    "target": "target tgt trg norm normal normalization normalisation normalized normalised "
    "normalisierung normalisiert normalform gold reg standard hochdeutsch standarddeutsch "
    "modern corrected correction korrektur ziel",
    "speaker": "speaker sender author user username from who spk sprecher sprecherin absender "
    "autor name",
    "time": "time timestamp datetime when created sent zeit uhrzeit zeitstempel",
    "date": "date datum",
    "language": "language lang sprache",
    "source": "source src original orig token form word wordform raw dialect dialekt mundart "
    "schweizerdeutsch wort wortform quelle",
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
_HEADER_WITHIN = 20


@dataclass(frozen=True, slots=True)
class Layout:
    """`roles` maps to column indices. The data begins after the line `skip`."""

    roles: dict[str, int]
    columns: tuple[Column, ...]
    header: tuple[str, ...]
    skip: int
    width: int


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
    rows = filled(rows)[:_HEADER_WITHIN]
    for position, (line, cells) in enumerate(rows):
        names = [cell.strip() for cell in cells if cell.strip()]
        roles = {role_of(name) for name in names} - {""}
        if not roles & {"source", "text", "target"}:
            continue
        # A row such as form, from corrects a typing error.
        if len(roles) > 1 and ("target" in roles or len(names) > 2 or not _alike(*names)):
            return line, cells
        titles_above = all(_count(above) < max(2, len(names)) for _, above in rows[:position])
        if len(names) > 1 and titles_above and not _alike(names[0], names[1]):
            return line, cells
    return None


def find_title(rows: Sequence[Row]) -> int:
    """The last line of a title above a table that has no header, or 0."""
    data = filled(rows)
    blank = {line for line, cells in rows if not "".join(cells).strip()}
    end = 0
    for line, cells in data[:5]:
        if _count(cells) > 1:
            return end
        if " " not in cells[0].strip() or (len(cells) > 1 and line + 1 not in blank):
            return end
        end = line
    return 0


def find_layout(rows: Sequence[Row], choice: str, *, spreadsheet: bool) -> Layout:
    """The layout of a table that begins with `rows`, given the person's `choice` of columns."""
    chosen = _parse_choice(choice)
    header = _header(rows, chosen, spreadsheet)
    skip = header[0] if header else find_title(rows)
    data = [cells for line, cells in filled(rows) if line > skip]
    names = tuple(cell.strip() for cell in header[1]) if header else ()
    widths = Counter(_width(cells) for cells in data if _width(cells) > 1)
    width = max(_width(names), widths.most_common(1)[0][0] if widths and not names else 1)
    shown = max([width, *widths])
    values = [[cells[i].strip() for cells in data if cells[i:]] for i in range(shown)]
    values = [[value for value in column if value] for column in values]
    columns = tuple(
        Column(i + 1, names[i] if names[i:] else "", "", tuple(column[:3]))
        for i, column in enumerate(values)
    )
    roles = _chosen_roles(chosen, columns)
    unwanted = "source" if "text" in roles else ""
    for role, index in _named_roles(names, values).items():
        if index not in roles.values() and role != unwanted:
            roles.setdefault(role, index)
    if not roles.keys() & {"source", "text"}:
        roles |= _guessed_roles(data, values, width, columns, roles, spreadsheet)
    by_index = {index: role for role, index in roles.items()}
    columns = tuple(replace(c, role=by_index.get(c.number - 1, "")) for c in columns)
    return Layout(roles, columns, names, skip, max(width, *(i + 1 for i in roles.values())))


def ask_columns(cause: str, line: int | None, columns: tuple[Column, ...] = ()) -> OptionNeeded:
    advice = "Say which column is which (--columns source=1,target=2 or --columns text=2)."
    return OptionNeeded(f"{cause} {advice}", line, option="columns", columns=columns)


def _parse_choice(choice: str) -> dict[str, str]:
    chosen = {}
    for part in filter(str.strip, choice.split(",")):
        role, _, column = (side.strip().lower() for side in part.partition("="))
        if (
            role not in (*ROLES, "header")
            or not column
            or (role == "header" and not _number(column))
        ):
            raise ask_columns(f"{part!r} is not ROLE=COLUMN. Roles: {', '.join(ROLES)}.", None)
        chosen[role] = column
    return chosen


def _header(rows: Sequence[Row], chosen: dict[str, str], spreadsheet: bool) -> Row | None:
    if "header" in chosen:
        return next((row for row in rows if row[0] == int(chosen["header"])), None)
    data = filled(rows)[:_HEADER_WITHIN]
    names = {column for column in chosen.values() if not _number(column)}
    for line, cells in data if names else ():
        if names <= {cell.strip().lower() for cell in cells}:
            return line, cells
    if header := find_header(rows):
        return header
    if spreadsheet and all(_count(cells) == 1 for _, cells in data):
        return next((r for r in data[:4] if role_of("".join(r[1])) in ("text", "source")), None)
    return None


def _chosen_roles(chosen: dict[str, str], columns: tuple[Column, ...]) -> dict[str, int]:
    numbers = {column.name.lower(): column.number for column in reversed(columns)}
    roles: dict[str, int] = {}
    for role, column in chosen.items():
        if role != "header":
            number = int(column) if _number(column) else numbers.get(column, 0)
            if not 1 <= number <= len(columns):
                raise ask_columns(f"The table has no column {column!r}.", None, columns)
            if number - 1 in roles.values():
                raise ask_columns(f"Column {number} was given two roles.", None, columns)
            roles[role] = number - 1
    return roles


def _named_roles(names: Sequence[str], values: list[list[str]]) -> dict[str, int]:
    roles: dict[str, int] = {}
    for index, name in enumerate(names):
        role = role_of(name)
        if role == "text" and values[index] and all(map(str.isdecimal, values[index])):
            role = "message" if len(names) > 1 and "message" not in roles else role
        if role:
            roles.setdefault(role, index)
    if "target" in roles and "source" not in roles and "text" in roles:
        if not _sentences(values[roles["text"]]):
            roles["source"] = roles.pop("text")
    elif "target" not in roles and "source" in roles:
        others = [i for i, name in enumerate(names) if name and i != roles["source"]]
        if "text" in roles:
            del roles["source"]
        elif _sentences(values[roles["source"]]):
            roles["text"] = roles.pop("source")
        elif len(others) == 1 and _related(values[roles["source"]], values[others[0]]):
            roles = {"source": roles["source"], "target": others[0]}
    return roles


def _guessed_roles(
    data: list[list[str]],
    values: list[list[str]],
    width: int,
    columns: tuple[Column, ...],
    taken: dict[str, int],
    spreadsheet: bool,
) -> dict[str, int]:
    """Source and target are the first two columns in use, unless the cells say otherwise."""
    used = [i for i, column in enumerate(values[:width]) if column and i not in taken.values()] or [
        0
    ]
    first = values[used[0]]
    fits = "target" not in taken or _related(first, values[taken["target"]])
    if len(used) == 1 and used[0] not in taken.values() and fits:
        prose = spreadsheet and sum(" " in value for value in first) * 2 >= len(first)
        return {"text" if prose and "target" not in taken else "source": used[0]}
    if len(used) > 1 and not taken:
        pairs = [(cells[used[0]], cells[used[1]]) for cells in data if cells[used[1] :]]
        left, right = zip(*pairs, strict=True)
        numbered = len(first) > 1 and all(map(str.isdecimal, first))
        doubtful = len(used) > 2 or numbered or any(_sentences(values[i]) for i in used)
        if not doubtful or (_related(left, right) and not _sentences(first)):
            return {"source": used[0], "target": used[1]}
    raise ask_columns("The columns are not named in a way that tells them apart.", None, columns)


def _sentences(values: Sequence[str]) -> bool:
    return sum(len(value.split()) > 2 for value in values) * 2 > len(values) > 1


def _related(left: Sequence[str], right: Sequence[str]) -> bool:
    """Whether one column looks like the other's normalization, and not like its tags."""
    pairs = list(zip(left[:200], right[:200], strict=False))
    return sum(_alike(*pair) for pair in pairs) * 3 >= len(pairs)


def _alike(left: str, right: str) -> bool:
    return SequenceMatcher(None, left[:40].lower(), right[:40].lower()).ratio() >= 0.4


def _number(column: str) -> bool:
    return column.isdecimal() and len(column) < 10


def _count(cells: Sequence[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def _width(cells: Sequence[str]) -> int:
    return max((i + 1 for i, cell in enumerate(cells) if cell.strip()), default=0)
