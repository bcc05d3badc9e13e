"""Tells which column of a table is which."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from annotation.formats.headers import (
    HEADER_WITHIN,
    ROLES,
    Row,
    alike,
    doubtful_header,
    filled,
    filled_cells,
    find_header,
    find_title,
    role_of,
)
from annotation.formats.records import Column, OptionNeeded


@dataclass(frozen=True, slots=True)
class Layout:
    """`roles` maps to column indices. The data begins after the line `skip`."""

    roles: dict[str, int]
    columns: tuple[Column, ...]
    header: tuple[str, ...]
    skip: int
    width: int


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
    data = filled(rows)[:HEADER_WITHIN]
    names = {column for column in chosen.values() if not _number(column)}
    for line, cells in data if names else ():
        if names <= {cell.strip().lower() for cell in cells}:
            return line, cells
    if header := find_header(rows):
        return header
    if spreadsheet and all(filled_cells(cells) == 1 for _, cells in data):
        return next((r for r in data[:4] if role_of("".join(r[1])) in ("text", "source")), None)
    title = find_title(rows)
    if row := doubtful_header([row for row in rows if row[0] > title]):
        raise OptionNeeded(
            f"This row may name the columns, or be a word and its normalization. Give the header's "
            f"line (--columns header={row[0]}), or 0 if there is none (--columns header=0).",
            row[0],
            option="header",
        )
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
    return sum(alike(*pair) for pair in pairs) * 3 >= len(pairs)


def _number(column: str) -> bool:
    return column.isdecimal() and len(column) < 10


def _width(cells: Sequence[str]) -> int:
    return max((i + 1 for i, cell in enumerate(cells) if cell.strip()), default=0)
