import uuid
from datetime import timedelta

import pytest
from django.utils import timezone

from annotation.models import (
    Assignment,
    Changeset,
    Corpus,
    Gold,
    ModelVersion,
    Passage,
    Reservation,
    State,
    Suggestion,
    Unit,
)
from annotation.selectors import open_words
from annotation.services import word_review
from annotation.services.redacting import redact_words
from engine.core import suggestions
from tests.cast import annotate, import_text

API = "/api/corpora/chats"


@pytest.fixture(autouse=True)
def _signed_in(client, annotator):
    client.force_login(annotator)


def screen(client, word="di", **query):
    response = client.get(f"{API}/review/lines/", {"word": word} | query)
    assert response.status_code == 200, response.content
    return response.json()


def decide(client, lines, target="dich", request_id=None, **more):
    decisions = [
        {key: item["line"][key] for key in ("message", "token")}
        | {key: item[key] for key in ("base_revision", "suggested", "confidence", "model")}
        | {"target": target}
        for item in lines
    ]
    body = {"request_id": str(request_id or uuid.uuid4()), "decisions": decisions} | more
    return client.post(f"{API}/review/decisions/", body, content_type="application/json")


def ranking(corpus, person, **options):
    return [(w.key, w.undecided) for w in open_words.open_words(corpus, person, **options)]


def test_sent_lines_are_decided_as_one_changeset_and_nothing_becomes_gold(client, corpus):
    import_text(corpus, "di\n👨‍👩‍👧 Di und di\ngseh di\n")
    lines = screen(client)["lines"]
    assert [item["line"]["match"] for item in lines] == ["di", "Di", "di", "di"]
    assert decide(client, lines[:3]).status_code == 200

    units = Unit.objects.order_by("message", "start").values_list("start", "target", "provenance")
    assert list(units) == [(0, "dich", "bulk"), (1, "dich", "bulk"), (3, "dich", "bulk")]
    changeset = Changeset.objects.get()
    assert {revision.state for revision in changeset.revisions.all()} == {State.DRAFT}
    assert changeset.revisions.first().units[0].suggested == "di"
    assert not Gold.objects.exists()
    (left,) = screen(client)["lines"]
    assert (left["line"]["left"], left["suggested"]) == ("gseh", "dich")

    body = {"request_id": str(uuid.uuid4())}
    undone = client.post(f"{API}/changesets/{changeset.pk}/undo/", body, "application/json")
    assert undone.json()["restored"] == 3
    assert len(screen(client)["lines"]) == 4


def test_screens_follow_one_another_without_gap_or_repeat(client, corpus):
    import_text(corpus, "di di di\n" * 15)
    pages = [screen(client)]
    while pages[-1]["next"]:
        pages.append(screen(client, after=pages[-1]["next"]))
    assert [len(page["lines"]) for page in pages] == [20, 20, 5]
    places = {(i["line"]["message"], i["line"]["token"]) for p in pages for i in p["lines"]}
    assert len(places) == 45


def test_a_repeated_request_is_saved_once(client, corpus):
    import_text(corpus, "gseh di")
    lines, request_id = screen(client)["lines"], uuid.uuid4()
    first, second = (decide(client, lines, request_id=request_id) for _ in range(2))
    assert (second.status_code, second.json()) == (200, first.json())
    assert Changeset.objects.count() == 1


def test_a_line_changed_since_it_was_shown_saves_nothing(client, corpus, annotator):
    messages = import_text(corpus, "gseh di\nmag di")
    lines = screen(client)["lines"]
    annotate(annotator, messages[1], "mag", None, state=State.DRAFT)
    assert decide(client, lines).status_code == 409
    assert not Unit.objects.filter(target="dich").exists()
    assert decide(client, screen(client)["lines"]).status_code == 200
    assert Unit.objects.filter(target="mag", provenance="typed").exists()


def lease(message, person, minutes=10):
    expires = timezone.now() + timedelta(minutes=minutes)
    Assignment.objects.create(
        corpus=message.corpus, passage=message.passage, person=person, expires=expires
    )


CLOSED = {
    "a colleague's draft": lambda m, other: annotate(other, m, "sehe", None, state=State.DRAFT),
    "excluded": lambda m, other: annotate(other, m, None, None, state=State.EXCLUDED),
    "leased": lease,
    "reserved": lambda m, other: Reservation.objects.create(document=m.document, person=other),
    "blind": lambda m, other: Passage.objects.update(blind=True),
    "annotated twice": lambda m, other: Passage.objects.update(annotators=2),
}


@pytest.mark.parametrize("close", CLOSED.values(), ids=CLOSED)
def test_closed_lines_are_neither_shown_nor_decided(client, corpus, annotator, colleague, close):
    (message,) = import_text(corpus, "gseh di")
    lines = screen(client)["lines"]
    close(message, colleague)
    assert screen(client)["lines"] == []
    assert ranking(corpus, annotator) == []
    assert decide(client, lines).status_code == 409
    assert not Changeset.objects.filter(kind="bulk").exists()


def test_an_expired_lease_is_no_obstacle(client, corpus, colleague):
    lease(import_text(corpus, "gseh di")[0], colleague, minutes=-1)
    assert decide(client, screen(client)["lines"]).status_code == 200


def test_a_second_annotator_learns_nothing_of_the_first(client, corpus, annotator, colleague):
    (message,) = import_text(corpus, "gseh di")
    Passage.objects.update(annotators=2)
    lease(message, annotator)
    before = screen(client), ranking(corpus, annotator)
    theirs = annotate(colleague, message, "sehe", "secret")
    assert (screen(client), ranking(corpus, annotator)) == before
    assert decide(client, before[0]["lines"]).status_code == 200
    assert message.versions.get(author=colleague).revision == theirs


def test_only_undecided_single_tokens_can_be_decided(client, corpus, annotator):
    (message,) = import_text(corpus, "di di di di")
    revision = annotate(annotator, message, "die", ("di di", None), None, state=State.DRAFT)
    (line,) = screen(client)["lines"]
    assert line["line"]["token"] == 3
    for token in (0, 1, 9):
        forged = line | {"line": line["line"] | {"token": token}}
        assert decide(client, [forged]).status_code == 400
    assert decide(client, [line, line]).status_code == 400
    assert decide(client, [line], target="a\tb").status_code == 400
    assert message.versions.get().revision == revision


def test_stored_suggestions_are_used_and_memory_when_no_worker_answers(client, corpus, monkeypatch):
    monkeypatch.setattr(word_review, "ASK_SECONDS", 0.05)
    import_text(corpus, "di\tdie\nda\tda\n", "gold.tsv")
    first, _ = import_text(corpus, "di\ngseh di")
    model = ModelVersion.objects.create(corpus=corpus, number=1, last_revision=10**9)
    Corpus.objects.update(live_model=model)
    units = [suggestions.Suggestion(0, 1, (suggestions.Candidate("dich", 0.99),))]
    Suggestion.objects.create(message=first, model=model, units=units)
    found = screen(client)
    assert [(i["suggested"], i["model"]) for i in found["lines"]] == [("dich", 1), ("die", None)]
    assert found["model_missing"]
    assert {"target": "die", "gold": 1} in found["readings"]


def test_words_are_ranked_by_undecided_occurrences(corpus, annotator, monkeypatch):
    monkeypatch.setattr(open_words, "FIRST_TYPES", 2)
    messages = import_text(corpus, "a a a a b\na b b c c ! ! ! ! !\nd [LastName] c\nb b b e")
    annotate(annotator, messages[0], ("a a", "x"), "x", "x", None, state=State.DRAFT)
    annotate(annotator, messages[3], None, None, None, None, state=State.EXCLUDED)
    assert ranking(corpus, annotator) == [("b", 3), ("c", 3), ("a", 1), ("d", 1)]
    assert ranking(corpus, annotator, below=(3, "b")) == [("c", 3), ("a", 1), ("d", 1)]
    assert ranking(corpus, annotator, prefix="c") == [("c", 3)]


def test_a_message_of_another_corpus_is_refused(client, corpus):
    (foreign,) = import_text(Corpus.objects.create(slug="other", name="Other"), "di")
    import_text(corpus, "di")
    (line,) = screen(client)["lines"]
    assert decide(client, [line | {"line": {"message": foreign.pk, "token": 0}}]).status_code == 400


def test_a_decision_from_before_a_redaction_does_not_bring_the_word_back(client, corpus):
    import_text(corpus, "hoi vreni\nmerci Vreni")
    first, second = screen(client, "vreni")["lines"]
    assert decide(client, [second], "Vreni", word="vreni").status_code == 200
    redact_words(corpus, ["vreni"], lambda done: None)
    assert decide(client, [first], "Vreni", word="vreni").status_code == 410
    assert not Unit.objects.filter(target="Vreni").exists()
