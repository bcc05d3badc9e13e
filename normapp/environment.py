"""Reads the environment variables, and names the one that is wrong."""

import json
import os
import zoneinfo
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

# Pages ask short questions of data that is in memory or on an SSD. PostgreSQL's defaults assume
# a spinning disk, and would compile a query or start helpers where that takes longer than it does.
_POSTGRESQL_OPTIONS = {
    "connect_timeout": 5,
    "options": "-c random_page_cost=1.1 -c jit=off -c max_parallel_workers_per_gather=0",
}


def _wrong(name: str, expected: str) -> ImproperlyConfigured:
    # Never the value itself, which may hold a password.
    return ImproperlyConfigured(f"{name} must be {expected}.")


def _url(name: str, schemes: tuple[str, ...], example: str) -> str:
    url = os.environ.get(name, "").strip()
    try:
        parts = urlsplit(url)
        valid = parts.scheme in schemes and parts.port != 0
    except ValueError:
        valid = False
    if url and not valid:
        raise _wrong(name, f"an address like {example}")
    return url


def public_url() -> str:
    example = "https://norm.example.org"
    url = _url("NORMAPP_URL", ("http", "https"), example).rstrip("/").lower()
    if url and (urlsplit(url).path or not urlsplit(url).hostname):
        raise _wrong("NORMAPP_URL", f"an address without a path, like {example}")
    return url


def postgresql() -> dict[str, Any] | None:
    example = "postgresql://USER:PASSWORD@HOST:5432/DATABASE"
    if not (url := _url("DATABASE_URL", ("postgres", "postgresql"), example)):
        return None
    database = environ.Env.db_url_config(url)
    if not database["NAME"]:
        raise _wrong("DATABASE_URL", f"an address like {example}")
    return database | {"OPTIONS": _POSTGRESQL_OPTIONS | database.get("OPTIONS", {})}


def redis_url() -> str:
    return _url("REDIS_URL", ("redis", "rediss"), "redis://HOST:6379/0")


def storage() -> dict[str, Any]:
    default = '{"BACKEND": "django.core.files.storage.FileSystemStorage"}'
    try:
        chosen = json.loads(os.environ.get("NORMAPP_STORAGE") or default)
        return {"BACKEND": chosen["BACKEND"], "OPTIONS": chosen.get("OPTIONS", {})}
    except (ValueError, KeyError, TypeError):
        raise _wrong("NORMAPP_STORAGE", f"JSON like {default}") from None


def seconds(name: str, default: float) -> float:
    try:
        if (value := float(os.environ.get(name) or default)) > 0:
            return value
    except ValueError:
        pass
    raise _wrong(name, "a number of seconds above 0")


def time_zone() -> str:
    name = os.environ.get("NORMAPP_TIME_ZONE") or "UTC"
    if name != "UTC" and name not in zoneinfo.available_timezones():
        raise _wrong("NORMAPP_TIME_ZONE", "the name of a time zone, like Europe/Zurich")
    return name


def log_level() -> str:
    level = (os.environ.get("NORMAPP_LOG_LEVEL") or "WARNING").upper()
    if level not in ("INFO", "WARNING", "ERROR"):
        raise _wrong("NORMAPP_LOG_LEVEL", "INFO, WARNING or ERROR")
    return level
