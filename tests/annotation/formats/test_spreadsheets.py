"""CSV files and workbooks, with a row per message or per unit."""

import io
from datetime import datetime

import pytest
from openpyxl import load_workbook

from annotation.formats import workbook as writer
from annotation.formats.messages import Pair, from_pairs
from annotation.formats.records import FormatError, OptionNeeded
from tests.annotation.formats.cases import PAIRS, TSV, pairs, workbook, written

CSV = 'id,speaker,time,text\n7,Jürg,2024-03-19 18:04,"hoi, ""du""\nda"\n8,Anna,,jo\n'
TEXT = 'hoi, "du"\nda'
TIME = datetime(2024, 3, 19, 18, 4)
ROWS = [["id", "Sender", "Timestamp", "Message"], [7, "Jürg", TIME, TEXT], [8, "Anna", None, "jo"]]
SEMICOLONS = 'id;Sprecher;Zeit;TEXT\r\n7;Jürg;19.03.2024 18:04;"hoi, ""du""\nda"\r\n8;Anna;;jo\r\n'
SAVED = {
    "clean.csv": CSV,
    "excel.csv": SEMICOLONS.encode("cp1252"),
    "declared.csv": "sep=;\n" + SEMICOLONS,
    "title.csv": "Chats of March,,,\n,,,\n" + CSV + ",,,\n",
    "us.csv": CSV.replace("2024-03-19 18:04", "3/19/24 6:04 PM"),
    "clean.xlsx": workbook(ROWS),
    "title.xlsx": workbook([["Chats"], [], *ROWS]),
    "later sheet.xlsx": workbook([["Notes for the team"]], ROWS),
    "two sheets.xlsx": workbook(ROWS[:2], ROWS[::2]),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_row_per_message(opened, name):
    assert [(m.text, m.speaker, m.time, m.metadata) for m in opened(SAVED[name], name)] == [
        (TEXT, "Jürg", TIME, {"id": "7"}),
        ("jo", "Anna", None, {"id": "8"}),
    ]


def test_a_row_per_unit(opened):
    rows = [line.split("\t") for line in TSV.splitlines()]
    assert pairs(opened(workbook(rows), "a.xlsx")) == PAIRS
    numbered = [[n, *pair] for n, message in enumerate(PAIRS) for pair in message]
    numbered.insert(1, [])
    assert pairs(opened(workbook([["Message", "Token", "Norm"], *numbered]), "a.xlsx")) == PAIRS


def test_an_empty_cell_in_a_spreadsheet_is_undecided(opened):
    assert pairs(opened("viu,viel\nisch,\n", "a.csv")) == [[("viu", "viel"), ("isch", None)]]


def test_a_row_without_text_is_reported(opened):
    reading = opened(workbook([*ROWS, [9, "Anna"]]), "a.xlsx")
    assert len(list(reading)) == 2
    assert reading.warnings == ["Line 4: The row has no text and was left out."]


def test_one_column_keeps_its_commas(opened):
    assert [m.text for m in opened("text\nhoi, du\njo, guet\n", "a.csv")] == ["hoi, du", "jo, guet"]


def test_sentences_under_an_unknown_header_are_asked_about(opened):
    rows = "Wer,Was\nAnna,hoi wie gahts\nJürg,guet und dir\n"
    with pytest.raises(OptionNeeded):
        opened(rows, "a.csv")
    for columns in ("text=Was,speaker=Wer", "text=2,speaker=1,header=1"):
        assert [m.speaker for m in opened(rows, "a.csv", columns=columns)] == ["Anna", "Jürg"]


def test_the_date_order_is_settled_by_any_row_or_asked_for(opened):
    rows = "date,time,text\n03/09/2024,18:04,hoi\n"
    with pytest.raises(OptionNeeded, match="Line 2: The date 03/09/2024"):
        list(opened(rows, "a.csv"))
    assert next(iter(opened(rows + "03/19/2024,9:00,jo\n", "a.csv"))).time.month == 3
    assert next(iter(opened(rows, "a.csv", date_order="dmy"))).time.month == 9


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ('id,text\n1,jo\n2,"hoi\n3,du\n', "Line 3: A quote is left open"),
        ("id,text\n1,jo\n2,hoi, du\n", "Line 3: The row has more cells"),
        (workbook([["source", "target"], ["#NAME?", "x"]]), "Line 2: Cell A2 holds the error"),
    ],
    ids=["quote", "comma", "formula"],
)
def test_a_malformed_table_names_the_line_and_the_cause(opened, content, error):
    with pytest.raises(FormatError, match=error):
        list(opened(content, "a.csv"))


def test_every_exported_cell_is_text():
    tokens = ["=)", "+1", "-.-", "@ana", "007", "{=1}", "<r>a</r>", "http://example.org"]
    content = written("xlsx", [from_pairs([Pair(token, token) for token in tokens], None)])
    rows = list(load_workbook(io.BytesIO(content)).active.iter_rows())
    assert [row[1].value for row in rows[1:]] == tokens
    assert {cell.data_type for row in rows for cell in row if cell.value is not None} == {"s"}


def test_sheets_keep_numbers_and_get_valid_distinct_names():
    out = io.BytesIO()
    rows = [["=1+1", 2.5], [None, float("nan")]]
    writer.write_sheets(
        [writer.Sheet("a/b", ["x", "y"], rows), writer.Sheet("A:B", ["x"], [])], out
    )
    book = load_workbook(out)
    assert book.sheetnames == ["a b", "A B 2"]
    assert [(c.value, c.data_type) for c in book["a b"][2]] == [("=1+1", "s"), (2.5, "n")]


def test_rows_past_the_end_of_a_sheet_continue_on_the_next(opened, monkeypatch):
    monkeypatch.setattr(writer, "SHEET_ROWS", 3)
    content = written("xlsx", list(opened(TSV)))
    assert len(load_workbook(io.BytesIO(content)).sheetnames) == 3
    assert pairs(opened(content, "a.xlsx")) == PAIRS


def test_a_token_too_long_for_a_cell_is_refused_not_cut():
    with pytest.raises(FormatError, match="32,767"):
        written("xlsx", [from_pairs([Pair("a" * 40_000, "a")], None)])
