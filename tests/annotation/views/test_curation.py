import uuid

import pytest

from annotation.models import Capacity, Gold, State
from annotation.selectors.curation import Reason, waiting
from annotation.services.assignments import next_passage
from annotation.services.editing import add_comment
from tests.cast import annotate, import_text


@pytest.fixture
def message(corpus, client, curator):
    client.force_login(curator)
    return import_text(corpus, "di am summer fäscht\nnöd fertig")[0]


@pytest.fixture
def disputed(corpus, message, annotator, colleague):
    corpus.passages.update(annotators=2)
    annotate(annotator, message, "die", "am", ("summer fäscht", "Sommerfest"))
    annotate(colleague, message, "dich", "am", "Sommer", "Fest")
    return message


def feed(client, message):
    return client.get(f"/api/corpora/chats/curation/{message.passage_id}/").json()["messages"]


def choices(shown):
    return [
        [[part["target"] for part in choice] for choice in unit["alternatives"]]
        if "alternatives" in unit
        else unit["target"]
        for unit in shown["units"]
    ]


def settle(client, shown, *picks, state="finished"):
    picks, units = list(picks), []
    for unit in shown["units"]:
        if "alternatives" in unit and picks:
            units += [p | {"provenance": "adopted"} for p in unit["alternatives"][picks.pop(0)]]
        else:
            units.append(unit)
    body = {"request_id": uuid.uuid4(), "base_revision": shown["revision"], "state": state}
    url = f"/api/corpora/chats/messages/{shown['id']}/version/"
    response = client.put(url, body | {"units": units, "capacity": "curator"}, "application/json")
    assert response.status_code == 200, response.json()


def gold(message):
    found = Gold.objects.filter(message=message).first()
    return found and [unit.target for unit in found.revision.units]


def reasons(corpus, person):
    return [item.reason for item in waiting(corpus, person)]


def test_only_the_differing_regions_are_open_and_nobody_is_named(client, corpus, curator, disputed):
    shown, unfinished = feed(client, disputed)
    assert choices(shown) == [[["dich"], ["die"]], "am", [["Sommer", "Fest"], ["Sommerfest"]]]
    assert "colleague" not in str(shown)
    assert unfinished["tokens"] == []
    settle(client, shown, 0, 1)
    assert gold(disputed) == ["dich", "am", "Sommerfest"]
    units = Gold.objects.get().revision.units
    assert [(unit.provenance, unit.by) for unit in units] == [
        ("adopted", "curator"),
        ("typed", "colleague"),
        ("adopted", "curator"),
    ]
    assert reasons(corpus, curator) == []


def test_a_half_settled_message_keeps_its_other_alternatives(client, corpus, curator, disputed):
    settle(client, feed(client, disputed)[0], 1, state="draft")
    assert choices(feed(client, disputed)[0]) == ["die", "am", [["Sommer", "Fest"], ["Sommerfest"]]]
    assert (gold(disputed), reasons(corpus, curator)) == (None, [Reason.DISAGREEMENT])


def test_an_exclusion_by_one_annotator_comes_to_the_curator(client, disputed, colleague):
    annotate(colleague, disputed, None, None, None, None, state=State.EXCLUDED)
    shown = feed(client, disputed)[0]
    assert choices(shown) == ["die", "am", "Sommerfest"]
    assert "excludes" in shown["note"]


def test_an_edit_after_a_decision_becomes_gold_only_by_another_decision(
    client, corpus, message, annotator, curator
):
    decided = ["dich", "am", "Sommer", "Fest"]
    annotate(curator, message, *decided, capacity=Capacity.CURATOR)
    annotate(annotator, message, *decided)
    assert reasons(corpus, curator) == []
    annotate(annotator, message, "die", "am", "Sommer", "fest")
    assert (gold(message), reasons(corpus, curator)) == (decided, [Reason.EDITED])
    settle(client, feed(client, message)[0], 0, state="draft")
    assert (gold(message), reasons(corpus, curator)) == (None, [Reason.UNFINISHED])
    shown = feed(client, message)[0]
    assert choices(shown) == ["dich", "am", "Sommer", [["Fest"], ["fest"]]]
    settle(client, shown, 1)
    assert (gold(message), reasons(corpus, curator)) == (["dich", "am", "Sommer", "fest"], [])


def test_a_message_that_a_curator_has_begun_is_not_handed_out(corpus, message, annotator, curator):
    annotate(annotator, corpus.messages.last(), "nicht", "fertig")
    annotate(curator, message, "die", None, None, None, state="draft", capacity=Capacity.CURATOR)
    assert next_passage(corpus, annotator) is None


def test_the_answer_to_a_question_reaches_the_asker(client, message, annotator):
    question = add_comment(message, annotator, uuid.uuid4(), "question", "dich or die?", 0)
    assert "dich or die?" in client.get("/c/chats/curation/").text
    client.post(f"/c/chats/questions/{question.pk}/answer/", {"text": "<b>dich</b>"})
    assert "dich or die?" not in client.get("/c/chats/curation/").text
    client.force_login(annotator)
    assert "1 new answer" in client.get("/c/chats/").text
    page = client.get("/c/chats/answers/")
    assert "&lt;b&gt;dich" in page.text
    client.post("/c/chats/answers/", {"up_to": page.context["page"][0].pk})
    assert client.get("/api/corpora/chats/answers/").json() == {"unread": 0}


def test_a_question_on_agreed_gold_opens_without_names(client, message, annotator, colleague):
    message.corpus.passages.update(annotators=2)
    for person in (annotator, colleague):
        annotate(person, message, "dich", "am", "Sommer", "Fest")
    add_comment(message, annotator, uuid.uuid4(), "question", "dich or die?", 0)
    assert f"/curation/{message.passage_id}/?message=" in client.get("/c/chats/curation/").text


def test_only_a_curator_answers_through_the_api_and_only_once(client, message, annotator):
    question = add_comment(message, annotator, uuid.uuid4(), "question", "dich or die?", 0)
    body = {"request_id": uuid.uuid4(), "kind": "answer", "answers": question.pk, "text": "dich"}
    request = f"/api/corpora/chats/messages/{message.pk}/comments/", body, "application/json"
    assert [client.post(*request).json()["answers"] for _ in range(2)] == [question.pk] * 2
    assert question.replies.count() == 1
    client.force_login(annotator)
    assert client.post(*request).json()["error"]["code"] == "role_needed"


def test_a_curator_who_reads_a_question_is_not_the_second_annotator(
    client, corpus, message, annotator, curator
):
    corpus.passages.update(annotators=2)
    question = add_comment(message, annotator, uuid.uuid4(), "question", "dich or die?", 0)
    assert "dich or die?" not in client.get("/c/chats/curation/").text
    assert (
        client.post(f"/c/chats/questions/{question.pk}/answer/", {"text": "x"}).status_code == 400
    )
    client.post(f"/c/chats/questions/{question.pk}/read/")
    assert "dich or die?" in client.get("/c/chats/curation/").text
    assert next_passage(corpus, curator) is None
