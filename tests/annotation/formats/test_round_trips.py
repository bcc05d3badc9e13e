"""Any text and any units survive each format, up to what docs/formats.md says that it drops."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotation.formats.messages import Pair, from_pairs, from_text, informative
from annotation.formats.records import Header, Kind, MessageRecord, UnitRecord
from annotation.formats.writing import WRITERS, write
from tests.annotation.formats.cases import PAIRS, TSV, name_for, pairs, written

HARD = ["NA", "null", "_", "#", "#tag", "\\", "|", "\\p", "<3", "&", "]]>", "007", "1.5", '"', "=)"]
HARD += ["<s>", "</s>", "<unk>", "👩‍👩‍👧", "ü", "u\u0308", "\x00", "\ufffe", "_x0041_", ",", ";"]
MODELS = Header(models=("model 1",))

words = st.sampled_from(HARD) | st.text(min_size=1, max_size=6).filter(
    lambda word: word.split() == [word] and "\ufeff" not in word
)
spaces = st.sampled_from([" ", " ", "", "  ", "\n", "\r\n", "\t", "\x0c", "\u2028", "\xa0", "\x85"])
names = st.sampled_from(["", "Jürg", "+41 79 000 00 00", "🌸", 'a<"&|'])
targets = st.lists(words, max_size=3).map(" ".join)


@st.composite
def messages(draw):
    text, spans, units = draw(spaces), [], []
    for _ in range(draw(st.integers(1, 4))):
        start, target = len(spans), draw(st.none() | targets)
        for word in draw(st.lists(words, min_size=1, max_size=1 if target is None else 3)):
            spans.append((len(text), len(text) + len(word)))
            text += word + draw(spaces)
        unit = UnitRecord(start, len(spans), target)
        if target is not None and draw(st.booleans()):
            unit = replace(unit, target=text[slice(*spans[-1])])
        if target is not None and draw(st.booleans()):
            unit = replace(unit, resp="model 1", machine=True, confidence=draw(st.floats(0, 1)))
        units.append(unit)
    return MessageRecord(
        text,
        tuple(spans),
        informative(units),
        speaker=draw(names),
        time=draw(st.none() | st.datetimes(timezones=st.sampled_from([None, UTC]))),
        language=draw(st.sampled_from(["", "gsw"])),
        document=draw(names),
        metadata=draw(st.dictionaries(names, st.text(max_size=5), max_size=2)),
    )


def kept(format, record):
    if format == "tsv":
        return record.tokens, record.units
    return record if format in ("jsonl", "tei") else replace(record, metadata={})


@pytest.mark.parametrize("format", WRITERS)
@settings(
    derandomize=True,
    max_examples=int(os.environ.get("EXAMPLES", 40)),
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(records=st.lists(messages(), min_size=1, max_size=3))
def test_round_trip(opened, format, records):
    back = opened(written(format, records, MODELS), name_for(format))
    assert [kept(format, r) for r in back] == [kept(format, r) for r in records]


@pytest.mark.parametrize("format", WRITERS)
def test_hard_tokens_are_ordinary_text_and_the_format_is_told_without_a_name(opened, format):
    message = from_pairs([Pair(a, b) for a, b in zip(HARD, reversed(HARD), strict=True)], None)
    reading = opened(written(format, [message]), "upload")
    assert (reading.format, list(reading)) == (format, [message])


@pytest.mark.parametrize("format", WRITERS)
def test_neither_raw_text_nor_unchanged_gold_turns_into_the_other(opened, format):
    for message in (from_text("hoi du", None), from_pairs([Pair("hoi", "hoi")], None)):
        assert list(opened(written(format, [message]), name_for(format))) == [message]


@pytest.mark.parametrize("format", WRITERS)
def test_a_merge_over_two_spaces_rebuilds_the_text(opened, format):
    message = from_pairs([Pair("morge  sport", "Morgensport")], None)
    assert list(opened(written(format, [message]), name_for(format))) == [message]


@pytest.mark.parametrize("format", ["jsonl", "tei"])
def test_notices_and_empty_messages_survive(opened, format):
    records = [from_text("mediaQremoved", 1, kind=Kind.MEDIA), from_text("", 1, speaker="A")]
    assert list(opened(written(format, records), name_for(format))) == records


def test_json_lines_keeps_provenance_and_any_target(opened):
    message = from_pairs([Pair("a b", " x\t\ny ", "typed", "Vreni"), Pair("c d")], None)
    assert list(opened(written("jsonl", [message]), "a.jsonl")) == [message]


@pytest.mark.parametrize("format", WRITERS)
def test_every_writer_fills_a_pipe(opened, format):
    source, sink = os.pipe()
    with ThreadPoolExecutor(1) as pool, os.fdopen(source, "rb") as pipe:
        content = pool.submit(pipe.read)
        with os.fdopen(sink, "wb") as out:
            write(format, iter(opened(TSV)), out)
        assert pairs(opened(content.result(), name_for(format))) == PAIRS
