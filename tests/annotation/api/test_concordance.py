import pytest

from annotation.models import Corpus, Document, Passage, State
from annotation.selectors import concordance, occurrences, text_order
from tests.cast import annotate, import_text

URL = "/api/corpora/chats/concordance/"
CHAT = """speaker,text
anna,Hämmers gseh? Ja
beat,mir händ di gseh
anna,gseh di morn
beat,di 50% Chatz gsehsch
"""


@pytest.fixture
def messages(client, corpus, annotator):
    client.force_login(annotator)
    import_text(Corpus.objects.create(slug="other", name="Other"), "gseh di")
    messages = import_text(corpus, CHAT, "chat.csv")
    annotate(annotator, messages[0], "Haben wir es", "gesehen", "?", "Ja")
    annotate(annotator, messages[1], "wir", "haben", "dich", None, state=State.DRAFT)
    return messages


def results(client, q, **query):
    response = client.get(URL, {"q": q} | query)
    assert response.status_code == 200, response.content
    return response.json()["results"]


def found(client, q, **query):
    return ["{left}[{match}]{right}".format(**line) for line in results(client, q, **query)]


@pytest.mark.parametrize(
    ("q", "query", "lines"),
    [
        ("HA\u0308MMERS", {}, ["[Hämmers]gseh ? Ja"]),
        ("di gseh", {}, ["mir händ[di gseh]"]),
        ("gseh di", {}, ["[gseh di]morn"]),
        ("gseh? ja", {}, ["Hämmers[gseh ? Ja]"]),
        ("gseh gseh", {}, []),
        ("hä", {}, []),
        ("hä", {"match": "prefix"}, ["[Hämmers]gseh ? Ja", "mir[händ]di gseh"]),
        ("sch", {"match": "prefix"}, []),
        ("sch", {"match": "substring"}, ["di 50 % Chatz[gsehsch]"]),
        ("%", {"match": "substring"}, ["di 50[%]Chatz gsehsch"]),
        ("_", {"match": "substring"}, []),
        ("gseh", {"speaker": "anna"}, ["Hämmers[gseh]? Ja", "[gseh]di morn"]),
        ("gseh", {"speaker": "nobody"}, []),
        ("gseh", {"speaker": "anna", "state": "gold"}, ["Hämmers[gseh]? Ja"]),
        ("gseh", {"state": "gold"}, ["Hämmers[gseh]? Ja"]),
        ("gseh", {"state": "undecided"}, ["mir händ di[gseh]", "[gseh]di morn"]),
        ("di", {"state": "decided"}, ["mir händ[di]gseh"]),
        ("wir", {"by": "normalization"}, ["[Haben wir es]gesehen ? Ja", "[wir]haben dich gseh"]),
        ("wir", {"by": "normalization", "state": "decided"}, ["[wir]haben dich gseh"]),
        ("wi", {"by": "normalization"}, []),
        ("es gesehen", {"by": "normalization"}, ["[Haben wir es gesehen]? Ja"]),
        ("wir haben", {"by": "normalization"}, ["[wir haben]dich gseh"]),
        ("dich gseh", {"by": "normalization"}, []),
        ("e", {"by": "normalization", "match": "prefix"}, ["[Haben wir es]gesehen ? Ja"]),
        ("ich", {"by": "normalization", "match": "substring"}, ["wir haben[dich]gseh"]),
    ],
)
def test_what_a_search_finds(client, messages, monkeypatch, q, query, lines):
    assert found(client, q, **query) == lines
    # The same by the query plans for a large corpus.
    monkeypatch.setattr(occurrences, "MANY_TYPES", 1)
    monkeypatch.setattr(text_order, "MANY_MESSAGES", 0)
    assert found(client, q, **query) == lines


def test_sorting_by_neighbour(client, messages):
    assert [line["left"] for line in results(client, "di", sort="left")] == ["gseh", "mir händ", ""]
    assert [line["right"][:2] for line in results(client, "di", sort="right")] == ["50", "gs", "mo"]


def test_the_document_filter_and_a_running_import(client, corpus, messages):
    (later,) = import_text(corpus, "gseh nüt")
    assert found(client, "gseh", document=later.document_id) == ["[gseh]nüt"]
    Document.objects.filter(pk=later.document_id).update(state=Document.State.HIDDEN)
    assert client.get(URL, {"q": "gseh"}).json()["count"] == 3


def test_following_next_gives_every_occurrence_once(client, corpus, annotator, monkeypatch):
    monkeypatch.setattr(concordance, "BATCH", 70)
    client.force_login(annotator)
    import_text(corpus, "di di di\n" * 50)
    places, url = [], f"{URL}?q=di&sort=left"
    while url:
        body = client.get(url).json()
        assert body["count"] == 150
        places += [(line["message"], line["token"]) for line in body["results"]]
        url = body["next"]
    assert len(places) == len(set(places)) == 150


def test_a_second_annotator_sees_nothing_of_the_first(client, corpus, manager, colleague):
    client.force_login(manager)
    (message,) = import_text(corpus, "gseh di")
    Passage.objects.update(annotators=2)
    searches = [{"q": "di", "state": state} for state in ("", "decided", "undecided")]
    searches.append({"q": "secret", "by": "normalization"})
    before = [client.get(URL, search).json() for search in searches]
    annotate(colleague, message, "sehe", "secret")
    assert [client.get(URL, search).json() for search in searches] == before


@pytest.mark.parametrize(
    "query",
    [
        {},
        {"q": "a b", "match": "prefix"},
        {"q": "a " * 11},
        {"q": "a", "after": "x"},
        {"q": "a", "document": "9" * 30},
        {"q": "a\0"},
    ],
)
def test_a_bad_query_is_refused_with_its_cause(client, messages, query):
    response = client.get(URL, query)
    assert response.status_code == 400
    assert response.json()["error"]["message"]
