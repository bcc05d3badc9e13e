"""Reads times as phones and spreadsheets write them, with one day and month order per file."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime

from annotation.formats.records import FormatError, OptionNeeded

DATE = r"(?P<date>(?P<a>\d{1,4})(?P<mark>[./-]) ?(?P<b>\d{1,2})[./-] ?(?P<c>\d{1,4})\.?)"
CLOCK = (
    r"(?:(?P<part>vorm\.|nachm\.|morgens|vormittags|mittags|nachmittags|abends|nachts)\s)?"
    r"(?P<hour>\d{1,2})(?:[:.]|\s?h\s?)(?P<minute>\d\d)(?:[:.](?P<second>\d\d))?"
    r"(?:\s?(?P<half>(?i:[ap]\.?\s?m\.?)|vorm\.|nachm\.|morgens|vormittags|mittags|nachmittags"
    r"|abends|nachts|dop\.|pop\.))?"
)
NUMERIC_TIME = re.compile(rf"{DATE}(?:,?\s+{CLOCK})?")
_EPOCH = re.compile(r"[0-9]{9,10}(?:\.[0-9]+)?|[0-9]{12,13}")


def settle_order(dates: Iterable[tuple[int, re.Match[str]]], chosen: str) -> str:
    """ "dmy" or "mdy", from matches of `DATE` and their lines. Asks if the file cannot tell."""
    doubtful = None
    for line, date in dates:
        if chosen:
            break
        first, second = int(date["a"]), int(date["b"])
        if len(date["a"]) > 2 or first == second:
            continue
        if second > 12 >= first:
            return "mdy"
        if first > 12 >= second:
            return "dmy"
        # No locale writes the month first with points.
        if date["mark"] != ".":
            doubtful = doubtful or (line, date["date"])
    if doubtful:
        raise OptionNeeded(
            f"The date {doubtful[1]} may have the day or the month first, and no other date tells. "
            "Choose the date order (--date-order dmy or mdy).",
            doubtful[0],
            option="date_order",
        )
    return chosen or "dmy"


def to_time(match: re.Match[str], order: str, line: int) -> datetime:
    """The time in a match of `DATE` and `CLOCK`."""
    a, b, c = int(match["a"]), int(match["b"]), int(match["c"])
    if len(match["a"]) > 2:
        year, month, day, order = a, b, c, "ymd"
    else:
        day, month = (a, b) if order == "dmy" else (b, a)
        year = c if len(match["c"]) > 2 else c + (2000 if c < 69 else 1900)
    hour = int(match["hour"] or 0)
    if (half := (match["half"] or match["part"] or "").lower()) and hour <= 12:
        late = half.startswith(("p", "nachm", "mittags", "abends"))
        hour = hour % 12 + (12 if late or (half == "nachts" and 6 < hour < 12) else 0)
    try:
        return datetime(
            year, month, day, hour, int(match["minute"] or 0), int(match["second"] or 0)
        )
    except ValueError:
        cause = f"There is no such date or time on {match['date']}, read in the order {order}."
        raise FormatError(cause, line) from None


def unambiguous_time(value: str) -> datetime | None:
    """A time in ISO 8601, or in seconds or milliseconds since 1970."""
    if _EPOCH.fullmatch(value):
        number = float(value)
        return datetime.fromtimestamp(number / 1000 if number > 1e10 else number, UTC)
    try:
        return datetime.fromisoformat(value.replace(" UTC", "Z"))
    except ValueError:
        return None
