"""Damaged, oversized and foreign files get records or a FormatError, and nothing else."""

import io
import os
import random
import tracemalloc
import zipfile
from contextlib import suppress

import pytest

from annotation.formats import limits
from annotation.formats.reading import read
from annotation.formats.records import FormatError
from annotation.formats.writing import WRITERS
from tests.annotation.formats.cases import CHAT, TSV, name_for, tei, written, zipped

MUTATIONS = int(os.environ.get("EXAMPLES", 120))
SPLICES = [
    b"\t",
    b"\n",
    b"\r",
    b'"',
    b"\0",
    b"\xff",
    b" ",
    b",",
    b"<",
    b"&",
    b"[",
    b"-1",
    b"9" * 30,
]
SPLICES += [
    b"<w>",
    b"</w>",
    b"<choice/>",
    b"<reg>a</reg>",
    b"<p/>",
    b"null",
    b"\\ud800",
    b"#",
    b"=",
]
FILES = {
    "plain.txt": "hoi zäme\njo 😀\n",
    "chat.txt": CHAT,
    "chat.zip": zipped({"_chat.txt": CHAT}),
    "table.csv": 'id,speaker,time,text\n1,Jürg,19.03.2024 18:04,"hoi, du"\n2,Anna,1710871440,jo\n',
    "prose.xml": tei(
        '<p>a<choice><orig>b c</orig><reg>d</reg></choice>e⸗<lb/>f <w norm="h">g</w><c> </c></p>'
    ),
}


def mutated(content, rng):
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randrange(len(content) + 1), rng.randrange(len(content) + 1)
        splice = rng.choice([b"", rng.randbytes(1), rng.choice(SPLICES), content[other:][:30]])
        content = content[:at] + splice + content[at + rng.choice([0, 1, 1, 8, 40]) :]
    return content


def with_mutated_part(content, rng):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = rng.choice([*parts, *["xl/worksheets/sheet1.xml"] * 5])
    return zipped(parts | {name: mutated(parts[name], rng)})


def assert_sound(record):
    done = 0
    for start, end in record.spans:
        assert done <= start < end and not record.text[done:start].strip()
        assert record.text[start:end].split() == [record.text[start:end]]
        done = end
    assert not record.text[done:].strip()
    covered = [index for unit in record.covering_units() for index in range(unit.start, unit.end)]
    assert covered == list(range(len(record.spans)))
    assert all(unit.start < unit.end for unit in record.units)


@pytest.mark.parametrize("name", [*FILES, *map(name_for, WRITERS)])
def test_mutations(opened, name):
    records = [*opened(TSV), *opened(CHAT, "a.txt")]
    content = (FILES | {name_for(f): written(f, records) for f in WRITERS})[name]
    content = content.encode() if isinstance(content, str) else content
    rng = random.Random(name)
    for number in range(MUTATIONS):
        mutate = with_mutated_part if name.endswith(".xlsx") and number % 2 else mutated
        found = []
        with suppress(FormatError):
            found = list(opened(mutate(content, rng), name, pseudonymize=number % 3 == 0))
        for record in found:
            assert_sound(record)
        written("tei", found)


@pytest.mark.parametrize(
    ("content", "name", "error"),
    [
        (b"", "a.txt", "no messages"),
        (b"%PDF-1.7", "a.txt", "PDF"),
        (b"\xd0\xcf\x11\xe0", "a.xls", "Save it as .xlsx"),
        (bytes(range(128)) * 9, "a.bin", "not a text file"),
        (zipped({"[Content_Types].xml": ""}), "a.docx", "office document"),
        (zipped({"a.txt": "a", "b.txt": "b"}), "a.zip", "2 text files"),
        (zipped({"_chat.txt": CHAT})[:-30], "a.zip", "damaged"),
        (zipped({"_chat.txt": "a" * (17 << 20)}), "a.zip", "expands past"),
        ("jo\n" + "a" * 100_001, "a.txt", "Line 2: The message is longer"),
        (CHAT + "aaaaaaaaa\n" * 10_001, "a.txt", "Line 5: The message is longer"),
        (tei(f"<p>{'a' * 100_001}</p>"), "a.xml", "Line 2: The message is longer"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_refusals(opened, content, name, error):
    with pytest.raises(FormatError, match=error):
        list(opened(content, name))


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (path := tmp_path / "large.txt").open("wb") as sparse:
        sparse.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(FormatError, match="1 GiB"):
        read(path)


def test_a_missing_file_and_a_wrong_option_are_format_errors(opened, tmp_path):
    with pytest.raises(FormatError, match="No such file"):
        read(tmp_path / "absent.txt")
    for option in ({"format": "pdf"}, {"encoding": "klingon"}, {"columns": "source=9"}):
        with pytest.raises(FormatError):
            opened(TSV, **option)


@pytest.mark.parametrize("character", ["\x0c", "\x00", "\ufffe", "\u2028"])
def test_an_unusual_character_is_kept_and_reported(opened, character):
    reading = opened(f"hoi{character}du\njo\n", "a.txt")
    assert [message.text for message in reading] == [f"hoi{character}du", "jo"]
    assert f"U+{ord(character):04X}" in reading.warnings[0]


@pytest.mark.parametrize("format", ["tsv", "tei", "jsonl", "conllu"])
def test_memory_stays_flat_and_progress_rises(opened, format):
    [message] = opened("a" * 2000, "a.txt")
    reading = opened(written(format, [message] * 2000), name_for(format))
    tracemalloc.start()
    try:
        progress = [reading.progress for _ in reading]
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 1_500_000
    assert progress == sorted(progress) and 0.4 < progress[1000] < 0.6 and reading.progress == 1
