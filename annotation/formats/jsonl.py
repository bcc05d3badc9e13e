"""Reads and writes JSON Lines, the lossless format: one object per message."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from annotation.formats.dates import unambiguous_time
from annotation.formats.decoding import UNDECODED
from annotation.formats.limits import check_message
from annotation.formats.messages import Pair, from_pairs, from_text, probability, spells
from annotation.formats.records import FormatError, Header, Kind, MessageRecord, UnitRecord
from annotation.formats.source import Source

# JSON allows these unescaped, but many programs split lines at them.
_LINE_BREAKS = re.compile("[\x85\u2028\u2029]")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_encode = json.JSONEncoder(ensure_ascii=False).encode


def write(records: Iterable[MessageRecord], out: BinaryIO, header: Header) -> None:
    for record in records:
        line = _LINE_BREAKS.sub(lambda match: f"\\u{ord(match[0]):04x}", _encode(_object(record)))
        out.write(f"{line}\n".encode())


def _object(record: MessageRecord) -> dict[str, object]:
    tokens = record.tokens
    extras = {
        "language": record.language,
        "document": record.document,
        "metadata": dict(record.metadata),
    }
    return {
        "text": record.text,
        "speaker": record.speaker,
        "time": record.time.isoformat() if record.time else None,
        "kind": record.kind,
        **{key: value for key, value in extras.items() if value},
        "units": [_unit_object(record, unit, tokens) for unit in record.covering_units()],
    }


def _unit_object(record: MessageRecord, unit: UnitRecord, tokens: list[str]) -> dict[str, object]:
    written: dict[str, object] = {"source": record.source(unit), "target": unit.target}
    if unit.end - unit.start > 1:
        written["tokens"] = tokens[unit.start : unit.end]
    if unit.provenance:
        written["provenance"] = unit.provenance
    if unit.resp:
        written["resp"] = unit.resp
    if unit.machine:
        written["machine"] = True
    if unit.confidence is not None:
        written["confidence"] = unit.confidence
    return written


def read(source: Source) -> Iterator[MessageRecord]:
    for number, line in source.lines():
        if line.strip():
            yield _message(_parse(line, number), number, source)


def _parse(line: str, number: int) -> dict[str, Any]:
    if line.lstrip().startswith("[") or line.strip() == "{":
        raise FormatError("JSON Lines has one whole object per line, and no array.", number)
    try:
        found = json.loads(line)
    except json.JSONDecodeError as error:
        cause = f"The JSON is not valid at column {error.colno}: {error.msg}."
        raise FormatError(cause, number) from None
    except (RecursionError, ValueError):
        raise FormatError("The JSON is nested too deeply, or a number too long.", number) from None
    if not isinstance(found, dict):
        raise FormatError("The line is not a JSON object.", number)
    if _ESCAPED_SURROGATE.search(line) and UNDECODED.search(_encode(found)):
        raise FormatError("A string holds half of a surrogate pair, as of a cut emoji.", number)
    return found


def _message(found: dict[str, Any], line: int, source: Source) -> MessageRecord:
    keys = {key.strip().lower(): key for key in found}

    def take(name: str) -> Any:
        return found.pop(keys.get(name, name), None)

    text, units, metadata = take("text"), take("units") or [], take("metadata") or {}
    if not isinstance(text, str) and not (text is None and units):
        raise FormatError('The object needs "text", a string.', line)
    if not isinstance(units, list) or not isinstance(metadata, dict):
        raise FormatError('"units" must be a list, and "metadata" an object.', line)
    fields: dict[str, Any] = {
        key: _string(take(key)) for key in ("speaker", "language", "document")
    }
    kind = _string(take("kind")).strip().lower() or Kind.TEXT
    if kind not in list(Kind):
        raise FormatError('"kind" must be text, media or system.', line)
    written = _string(take("time"))
    time = unambiguous_time(written.strip())
    if written and not time:
        source.warn("The time is not in ISO 8601 and was kept as metadata.", line)
        found["time"] = written
    metadata = {key: _string(value) for key, value in (found | metadata).items()}
    fields |= {"kind": Kind(kind), "time": time, "metadata": metadata}
    if not units:
        return from_text(text or "", line, **fields)
    return _with_units(text, units, line, fields)


def _with_units(
    text: str | None, units: list[Any], line: int, fields: dict[str, Any]
) -> MessageRecord:
    pairs = [_pair(unit, line) for unit in units]
    check_message(len(text or ""), line)
    if text is not None and not spells(text, pairs):
        raise FormatError("The units' sources do not spell the text, in order and in full.", line)
    return from_pairs(pairs, line, text, **fields)


def _pair(unit: object, line: int) -> Pair:
    if not isinstance(unit, dict):
        raise FormatError("Each unit must be an object.", line)
    unit = {key.strip().lower(): value for key, value in unit.items()}
    source, target = unit.get("source"), unit.get("target")
    if not isinstance(source, str) or not source.strip() or not isinstance(target, str | None):
        raise FormatError('A unit needs a "source" and a "target" that is a string or null.', line)
    if tokens := unit.get("tokens"):
        listed = " ".join(map(_string, tokens)) if isinstance(tokens, list) else ""
        if not spells(source, [Pair(listed)]):
            raise FormatError('The "tokens" of a unit do not spell its "source".', line)
        source = listed
    machine = unit.get("machine", False)
    if not isinstance(machine, bool):
        raise FormatError('"machine" must be true or false.', line)
    provenance, resp = _string(unit.get("provenance")), _string(unit.get("resp"))
    return Pair(source, target, provenance, resp, machine, probability(unit.get("confidence")))


def _string(value: object) -> str:
    return value if isinstance(value, str) else "" if value is None else _encode(value)
