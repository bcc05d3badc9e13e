import io
import zipfile

import pytest

from annotation.models import State
from tests.cast import annotate, import_text

GOLD = "gsi\tgewesen\nGsi\tgewesen\ngsii\tgewesen\nsi\tsie\nSi\tSie\n=1+1\t=2\n"


@pytest.fixture(autouse=True)
def _gold(client, corpus, annotator):
    client.force_login(annotator)
    import_text(corpus, GOLD, "gold.tsv")
    annotate(annotator, import_text(corpus, "xi")[0], "gewesen", state=State.DRAFT)


def entries(client, **query):
    found = client.get("/c/chats/lexicon/", query).context["entries"]
    return [(entry.target, entry.spellings) for entry in found]


def test_each_normalization_of_the_gold_has_its_spellings(client):
    assert entries(client)[0] == ("gewesen", [("gsi", 2), ("gsii", 1)])
    assert {target for target, _ in entries(client)[1:3]} == {"sie", "Sie"}
    assert entries(client, order="spellings")[0][0] == "gewesen"
    assert entries(client, order="alphabet")[0][0] == "=2"


@pytest.mark.parametrize("q", ["GSII", "wesen"])
def test_a_search_finds_the_whole_entry(client, q):
    assert entries(client, q=q) == [("gewesen", [("gsi", 2), ("gsii", 1)])]


def test_tsv_export(client):
    content = client.get("/c/chats/lexicon.tsv", {"q": "gsi"}).getvalue().decode()
    assert content == "normalization\tspelling\tcount\ngewesen\tgsi\t2\ngewesen\tgsii\t1\n"


def test_text_in_the_workbook_is_never_a_formula(client):
    book = zipfile.ZipFile(io.BytesIO(client.get("/c/chats/lexicon.xlsx").getvalue()))
    sheet = book.read("xl/worksheets/sheet1.xml").decode()
    assert "<t>=1+1</t>" in sheet
    assert "<f>" not in sheet
