"""Column types that keep users' text exactly, on every database."""

import json
import re
from typing import Any

from django.db import models

# PostgreSQL refuses NUL in text, so it is stored behind a noncharacter.
_ESCAPE = "\ufdd0"
_ESCAPED = re.compile(f"{_ESCAPE}(.)", re.DOTALL)


def escape_nul(text: str) -> str:
    return text.replace(_ESCAPE, _ESCAPE * 2).replace("\0", f"{_ESCAPE}0")


class ExactText(models.TextField):
    """Text of any length that may hold NUL."""

    def db_parameters(self, connection: Any) -> Any:
        # By code point, as in SQLite: a language's order would break searches by range.
        collation = "C" if connection.vendor == "postgresql" else None
        return {**super().db_parameters(connection), "collation": collation}

    def get_prep_value(self, value: Any) -> Any:
        return value if value is None else escape_nul(str(value))

    def from_db_value(self, value: str | None, *_: Any) -> str | None:
        if value is None or _ESCAPE not in value:
            return value
        return _ESCAPED.sub(lambda match: "\0" if match[1] == "0" else match[1], value)


class PlainJSON(models.Field):
    """JSON stored as readable text: jsonb refuses NUL, and redaction searches the column."""

    def get_internal_type(self) -> str:
        return "TextField"

    def get_prep_value(self, value: Any) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    def from_db_value(self, value: str | None, *_: Any) -> Any:
        return None if value is None else json.loads(value)
