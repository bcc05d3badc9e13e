"""Reads and writes CoNLL-U, with normalizations in the MISC column."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO, NamedTuple

from annotation.formats.dates import unambiguous_time
from annotation.formats.limits import check_message
from annotation.formats.messages import Pair, from_pairs, gaps, probability, spells
from annotation.formats.records import FormatError, Header, Kind, MessageRecord, UnitRecord
from annotation.formats.source import Source

_ESCAPES = {"\\": "\\\\", "|": "\\p", "\t": "\\t", "\n": "\\n", "\r": "\\r", " ": "\\s"}
_UNESCAPES = {escape: character for character, escape in _ESCAPES.items()}
_ESCAPE = re.compile(r"\\[\\ptnrs]|\\u(?![dD][89a-fA-F])[0-9a-fA-F]{4}")
_IN_VALUE = re.compile(r"[\\|]|[^\S ]|^ | $")
_NORMALIZED = re.compile(r"[\t|](?:Normalized|CorrectForm)=")
_ID = re.compile(r"([0-9]{1,6})(?:([-.])([0-9]{1,6}))?")
_GOLD_KEYS = ("Normalized", "CorrectForm")


class _Token(NamedTuple):
    form: str
    misc: dict[str, str]


def write(records: Iterable[MessageRecord], out: BinaryIO, header: Header) -> None:
    document = ""
    texts = (record for record in records if record.spans and record.kind == Kind.TEXT)
    for number, record in enumerate(texts, 1):
        decided = any(unit.target is not None and not unit.machine for unit in record.units)
        comments = {
            "newdoc id": record.document if record.document != document else "",
            "sent_id": str(number),
            "speaker": record.speaker,
            "time": record.time.isoformat() if record.time else "",
            "language": record.language,
            # Tells a token that was confirmed as it is from one that nobody has looked at.
            "normalized": "yes" if decided else "no",
            "text": record.text,
        }
        lines = ["# newdoc"] if document and not record.document else []
        lines += [f"# {key} = {' '.join(text.split())}" for key, text in comments.items() if text]
        document = record.document
        out.write("\n".join([*lines, *_token_lines(record, decided), "\n"]).encode())


def _token_lines(record: MessageRecord, decided: bool) -> Iterator[str]:
    tokens, spaces = record.tokens, gaps(record)
    for unit in record.covering_units():
        for index in range(unit.start, unit.end):
            if unit.target is None:
                misc = {"Undecided": "Yes"} if decided else {}
            elif index > unit.start:
                misc = {"Continued": "Yes"}
            else:
                misc = _annotation(unit, tokens[index])
            misc = {key: _IN_VALUE.sub(_escape, value) for key, value in misc.items()}
            after, usual = spaces[index + 1], " " if index + 1 < len(tokens) else ""
            if index == 0 and spaces[0]:
                misc["SpacesBefore"] = re.sub(r"\s", _escape, spaces[0])
            if after and after != usual:
                misc["SpacesAfter"] = re.sub(r"\s", _escape, after)
            elif after != usual:
                misc["SpaceAfter"] = "No"
            cell = "|".join(f"{key}={value}" for key, value in sorted(misc.items()))
            yield f"{index + 1}\t{tokens[index]}\t_\t_\t_\t_\t_\t_\t_\t{cell or '_'}"


def _annotation(unit: UnitRecord, token: str) -> dict[str, str]:
    target = unit.target or ""
    if not unit.machine:
        return {"Normalized": target} if target != token or unit.end - unit.start > 1 else {}
    # Under a key of its own, so that no other program takes it for gold.
    confidence = {} if unit.confidence is None else {"Confidence": str(unit.confidence)}
    return {"Suggested": target, **({"Model": unit.resp} if unit.resp else {}), **confidence}


def _escape(match: re.Match[str]) -> str:
    return _ESCAPES.get(match[0]) or f"\\u{ord(match[0]):04X}"


def _unescape(value: str) -> str:
    return _ESCAPE.sub(lambda match: _UNESCAPES.get(match[0]) or chr(int(match[0][2:], 16)), value)


def read(source: Source) -> Iterator[MessageRecord]:
    # In a treebank without any normalization, a bare token is no evidence of a standard spelling.
    normalized = any(_NORMALIZED.search(line) for _, line in source.lines(tracked=False))
    missing = source.options.missing
    document = ""
    for line, comments, tokens in _sentences(source):
        document = comments.get("newdoc id", comments.get("newdoc", document))
        stated = {"yes": True, "no": False}.get(comments.get("normalized", ""), normalized)
        pairs = _pairs(tokens, {"unchanged": True, "undecided": False}.get(missing, stated))
        text = comments.get("text", "")
        exact = any(key.startswith("Spaces") for token in tokens for key in token.misc)
        if exact or not spells(text, pairs):
            text = _spelled(tokens, line)
        fields: dict[str, Any] = {key: comments.get(key, "") for key in ("speaker", "language")}
        if "sent_id" in comments and "normalized" not in comments:
            fields["metadata"] = {"sent_id": comments["sent_id"]}
        time = unambiguous_time(comments.get("time", ""))
        yield from_pairs(pairs, line, text, time=time, document=document, **fields)


def _sentences(source: Source) -> Iterator[tuple[int, dict[str, str], list[_Token]]]:
    comments: dict[str, str] = {}
    tokens: list[_Token] = []
    start = covered = size = 0
    for number, line in source.lines():
        row = None if not line.strip() or line.startswith("#") else _row(line, number)
        # A token numbered 1 starts a sentence even if the blank line before it was lost.
        restarts = row is not None and row[0] == 1 and covered < 2 and row[1] != "."
        if tokens and (not line.strip() or restarts or line.startswith(("# sent_id", "# text"))):
            yield start, comments, tokens
            comments, tokens, covered, size = {}, [], 0, 0
        if line.startswith("#") and len(comments) < 100:
            key, _, value = line[1:].partition("=")
            comments[key.strip()] = value.strip()
        elif row:
            first, mark, last, token = row
            # The words inside a multiword token, and empty nodes, are not in the text.
            if mark != "." and (mark == "-" or first > covered):
                start = start if tokens else number
                tokens.append(token)
                size += len(token.form)
                check_message(size, start)
            covered = last if mark == "-" else 0 if first >= covered else covered
    if tokens:
        yield start, comments, tokens


def _row(line: str, number: int) -> tuple[int, str, int, _Token]:
    cells = line.rstrip().split("\t")
    if len(cells) != 10:
        raise FormatError(f"A token line has 10 columns; this one has {len(cells)}.", number)
    match = _ID.fullmatch(cells[0].strip())
    if not match or not cells[1].strip():
        raise FormatError("A token line starts with a number and a word form.", number)
    attributes = (part.partition("=") for part in cells[9].split("|"))
    misc = {key: _unescape(value) for key, _, value in attributes}
    return int(match[1]), match[2] or "", int(match[3] or 0), _Token(cells[1].strip(), misc)


def _pairs(tokens: list[_Token], unchanged: bool) -> list[Pair]:
    pairs: list[Pair] = []
    for form, misc in tokens:
        gold = next((misc[key] for key in _GOLD_KEYS if key in misc), None)
        if "Continued" in misc and pairs:
            pairs[-1] = pairs[-1]._replace(source=f"{pairs[-1].source} {form}")
        elif gold is not None:
            pairs.append(Pair(form, gold))
        elif "Suggested" in misc:
            confidence = probability(misc.get("Confidence"))
            pairs.append(Pair(form, misc["Suggested"], "", misc.get("Model", ""), True, confidence))
        else:
            # Janes-Tag writes "_ _" for a token that stands for two words, and omits the words.
            undecided = "Undecided" in misc or any(key.startswith("_ _") for key in misc)
            pairs.append(Pair(form, form if unchanged and not undecided else None))
    return pairs


def _spelled(tokens: list[_Token], line: int) -> str:
    spaces = [tokens[0].misc.get("SpacesBefore", "")]
    for index, (_, misc) in enumerate(tokens, 1):
        joined = misc.get("SpaceAfter") == "No" or index == len(tokens)
        spaces.append(misc.get("SpacesAfter", "" if joined else " "))
    if "".join(spaces).strip():
        raise FormatError("SpacesAfter or SpacesBefore holds more than white space.", line)
    return spaces[0] + "".join(t.form + gap for t, gap in zip(tokens, spaces[1:], strict=True))
