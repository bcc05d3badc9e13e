"""A unit as a revision stores it: its value, who decided it and how, and what was on screen."""

from dataclasses import dataclass, fields
from typing import Any

from django.db import models

from annotation.models.fields import PlainJSON
from engine.core.units import Unit


class Provenance(models.TextChoices):
    TYPED = "typed", "typed"
    PICKED = "picked", "picked from the candidates"
    ACCEPTED = "accepted", "accepted singly"
    SWEPT = "swept", "confirmed with the message"
    BULK = "bulk", "applied in bulk"
    IMPORTED = "imported", "imported"
    ADOPTED = "adopted", "adopted by a curator"


@dataclass(frozen=True, slots=True)
class StoredUnit:
    """A `target` of None is undecided and "" is deliberately empty.

    `by` is a user name, or whom an imported file credits. `rank` is the picked candidate's, from
    1. `suggested`, `confidence` and `model` (its number) are what was on screen. A merged unit
    keeps in `parts` the units that it replaced.
    """

    start: int
    end: int
    target: str | None = None
    provenance: str = ""
    by: str = ""
    rank: int | None = None
    suggested: str | None = None
    confidence: float | None = None
    model: int | None = None
    parts: tuple["StoredUnit", ...] = ()

    @property
    def value(self) -> tuple[int, int, str | None]:
        return self.start, self.end, self.target

    def as_json(self) -> dict[str, Any]:
        data = {name: value for name, no in _DEFAULTS if (value := getattr(self, name)) != no}
        return data | {"parts": [part.as_json() for part in self.parts]} if self.parts else data

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "StoredUnit":
        if "parts" in data:
            data = data | {"parts": tuple(map(cls.from_json, data["parts"]))}
        return cls(**data)


_DEFAULTS = [(field.name, field.default) for field in fields(StoredUnit)]


def undecided(token_count: int) -> tuple[StoredUnit, ...]:
    return tuple(StoredUnit(index, index + 1) for index in range(token_count))


def plain(units: tuple[StoredUnit, ...]) -> tuple[Unit, ...]:
    """The units of a finished revision, as the engine takes them."""
    return tuple(Unit(unit.start, unit.end, unit.target or "") for unit in units)


class StoredUnits(PlainJSON):
    def get_prep_value(self, value: Any) -> str:
        return super().get_prep_value([unit.as_json() for unit in value])

    def from_db_value(self, value: str | None, *_: Any) -> Any:
        data = super().from_db_value(value)
        return None if data is None else tuple(map(StoredUnit.from_json, data))
