"""TSV as it occurs, and as people and spreadsheets save it."""

import pytest

from annotation.formats.decoding import SAMPLE_BYTES
from annotation.formats.messages import Pair, from_pairs
from annotation.formats.records import FormatError, Header, OptionNeeded
from tests.annotation.formats.cases import PAIRS, TSV, pairs, written

SAVED = {
    "clean": TSV,
    "crlf": TSV.replace("\n", "\r\n"),
    "cr": TSV.replace("\n", "\r"),
    "bom": TSV.encode("utf-8-sig"),
    "utf-16": TSV.replace("\n", "\r\n").encode("utf-16"),
    "cp1252": TSV.encode("cp1252"),
    "no final line end": TSV.rstrip(),
    "tab between messages": TSV.replace("\n\n", "\n\t\n"),
    "empty rows": "\n\n" + TSV.replace("\n\n", "\n \n\n") + "\n\n",
    "trailing separators": TSV.replace("\n", "\t\t\n"),
    "trailing spaces": TSV.replace("\n", " \n"),
    "empty first column": "".join(f"\t{line}\n" for line in TSV.splitlines()),
    "header": "SOURCE\tNormalized form\n" + TSV,
    "input and output": "input\toutput\n" + TSV,
    "half-known header": "Token\tMeine Fassung\n" + TSV,
    "title and header": "Chats\n\nOriginal\tNorm\n" + TSV,
    "title alone": "Chats of March\t\n\t\n" + TSV,
    "comments": "# by Vreni\n" + TSV.replace("\n\n", "\n\n# id = 2\n"),
    "semicolons": TSV.replace("\t", ";"),
    "all quoted": "".join(
        "\t".join(f'"{cell}"' for cell in line.split("\t") if cell) + "\n"
        for line in TSV.splitlines()
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_units(opened, way):
    assert pairs(opened(SAVED[way])) == PAIRS


def test_spaces_in_the_source_make_several_tokens_in_one_unit(opened):
    message = list(opened(TSV))[1]
    assert message.tokens == ["morge", "sport", "!"]
    assert [(unit.start, unit.end) for unit in message.units] == [(0, 2), (2, 3)]


def test_quotes_are_text(opened):
    rows = '"\t"\n"hoi\thoi\nviu\tviel\n\n'
    assert pairs(opened(rows)) == [[('"', '"'), ('"hoi', "hoi"), ("viu", "viel")]]
    assert written("tsv", opened(rows)).decode() == rows


def test_quotes_that_excel_added_are_removed(opened):
    rows = '""""\t""""\r\n"""hoi"\thoi\r\n'.encode("utf-16")
    assert pairs(opened(rows, "sheet.txt")) == [[('"', '"'), ('"hoi', "hoi")]]


def test_a_line_break_in_a_quoted_cell_stays_in_its_message(opened):
    rows = 'text\tspeaker\n"hoi\ndu"\tAnna\n'
    assert [(m.text, m.speaker) for m in opened(rows, "sheet.txt")] == [("hoi\ndu", "Anna")]


@pytest.mark.parametrize(
    "row", ["text\tText", "original\toriginal", "wort\tWort", "form\tfrom", "#tag\t#tag"]
)
def test_a_first_row_of_ordinary_words_is_no_header(opened, row):
    assert pairs(opened(f"{row}\nviu\tviel\n"))[0][0] == tuple(row.split("\t"))


@pytest.mark.parametrize("names", [("Schreibung", "Lesart"), ("V1", "V2")])
def test_a_first_row_that_may_be_an_unknown_header_is_asked_about(opened, names):
    rows = "\t".join(names) + "\nviu\tviel\n"
    with pytest.raises(OptionNeeded, match=r"Line 1: .*header=1"):
        opened(rows)
    assert pairs(opened(rows, columns="header=1")) == [[("viu", "viel")]]
    assert pairs(opened(rows, columns="header=0")) == [[names, ("viu", "viel")]]


def test_a_first_row_whose_words_come_again_is_a_unit(opened):
    assert pairs(opened("Merci\tDanke\nmersi\tdanke\n"))[0][0] == ("Merci", "Danke")


@pytest.mark.parametrize("first", [("source", "target"), ("Merci", "Danke")])
def test_words_that_look_like_a_header_are_written_below_a_real_one(opened, first):
    message = from_pairs([Pair(*first), Pair("jo", "ja")], None)
    assert pairs(opened(written("tsv", [message]))) == [[first, ("jo", "ja")]]


def test_empty_and_absent_cells_come_back_row_for_row(opened):
    rows = "weg\tweggebracht\ngebracht\t\ndañ\n\n"
    assert pairs(opened(rows)) == [[("weg", "weggebracht"), ("gebracht", ""), ("dañ", None)]]
    assert written("tsv", opened(rows)).decode() == rows


@pytest.mark.parametrize(
    ("missing", "units"),
    [
        ("joined", [("weg gebracht", "weggebracht")]),
        ("unchanged", [("weg", "weggebracht"), ("gebracht", "gebracht")]),
        ("undecided", [("weg", "weggebracht"), ("gebracht", None)]),
    ],
)
def test_the_meaning_of_an_empty_cell_can_be_chosen(opened, missing, units):
    assert pairs(opened("weg\tweggebracht\ngebracht\t\n", missing=missing)) == [units]


def test_a_half_filled_file_is_not_taken_for_gold(opened):
    with pytest.raises(OptionNeeded, match="Line 11: 20 of 30 rows") as asked:
        list(opened("viu\tviel\n" * 10 + "isch\t\n" * 20))
    assert asked.value.option == "missing"


@pytest.mark.parametrize("rows", ["hoi\nz.B.!\n\njo\n", "hoi\t\nz.B.!\t\n\t\njo\t\n"])
def test_one_column_is_tokenized_text_without_gold(opened, rows):
    assert [(m.tokens, m.units) for m in opened(rows)] == [(["hoi", "z.B.!"], ()), (["jo"], ())]


def test_a_file_without_breaks_is_cut_at_sentence_ends(opened):
    messages = list(opened(("de\tda\n" * 9 + ".\t.\n") * 500))
    assert [len(message.spans) for message in messages] == [10] * 500


def test_columns_are_asked_for_when_the_second_is_no_normalization(opened):
    rows = "viu\tADV\tviel\nisch\tVAFIN\tist\n"
    with pytest.raises(OptionNeeded) as asked:
        opened(rows)
    assert asked.value.option == "columns"
    assert asked.value.columns[1].samples == ("ADV", "VAFIN")
    reading = opened(rows, columns="source=1,target=3")
    assert pairs(reading) == [[("viu", "viel"), ("isch", "ist")]]
    assert [column.role for column in reading.columns] == ["source", "", "target"]


def test_columns_can_be_chosen_by_any_header(opened):
    reading = opened("Neu\tAlt\nviel\tviu\n", columns="source=alt,target=NEU")
    assert pairs(reading) == [[("viu", "viel")]]


def test_a_stray_cell_in_a_large_file_is_reported(opened):
    reading = opened("viu\tviel\n\n" * 1500 + ".\t.I.\tI.\n")
    assert pairs(reading)[-1] == [(".", ".I.")]
    assert reading.warnings == ["Line 3001: Cells after column 2 were left out."]


@pytest.mark.parametrize(
    ("rows", "error"),
    [
        ("viu\tviel\n\tist\n", "Line 2: The source cell"),
        ("viu\tviel\nisch ist\nnöd\tnicht\n", "Line 2: A tab must"),
        ("viu\tviel\njo\tja\nisch\tist\tes\n", "Line 3: The row has more cells"),
        ("viu viel\nisch ist\n", "Line 1: .* spaces where tabs belong"),
        ("norm\tpos\nviel\tADV\nist\tV\n", "which column is which"),
        ("source\ttarget\n", "no messages"),
    ],
)
def test_a_malformed_file_names_the_line_and_the_cause(opened, rows, error):
    with pytest.raises(FormatError, match=error):
        list(opened(rows))


def test_machine_output_is_marked_or_left_out(opened):
    message = from_pairs([Pair("viu", "viel", "", "model 3", True, 0.5), Pair("jo", "ja")], None)
    assert written("tsv", [message]) == b"viu\njo\tja\n\n"
    assert list(opened(written("tsv", [message], Header(models=("model 3",))))) == [message]


@pytest.mark.parametrize("text", ["ü", "ſ…", "-.- ;) ¯\\_(ツ)_/¯", "😀", "č", "coding: latin-1 ä"])
def test_short_utf8_is_never_taken_for_another_encoding(opened, text):
    assert [message.text for message in opened(text, "chat.txt")] == [text]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", range(2))
def test_a_character_across_the_end_of_the_sample_does_no_harm(opened, encoding, shift):
    line = "😀" * 5000
    content = ("a" * shift + f"\n{line}" * 60).encode(encoding)
    assert len(content) > SAMPLE_BYTES
    assert (
        next(message.text for message in opened(content, "a.txt") if "a" not in message.text)
        == line
    )


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("wèred", "cp1252"), ("več", "cp1250")]
    + [(text, "mac_roman") for text in ("grüezi", "schön zäme", "gsèè")],
)
def test_a_code_page_in_doubt_is_asked_for(opened, text, encoding):
    with pytest.raises(OptionNeeded) as asked:
        opened(text.encode(encoding), "a.txt")
    assert asked.value.option == "encoding"
    assert [m.text for m in opened(text.encode(encoding), "a.txt", encoding=encoding)] == [text]


def test_a_bad_byte_far_into_a_file_names_its_line(opened):
    content = (b"a" * 9999 + b"\n") * 110 + b"gr\xfcezi\n"
    with pytest.raises(OptionNeeded, match="Line 111: The text is not valid"):
        list(opened(content, "a.txt"))
