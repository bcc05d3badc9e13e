from datetime import timedelta

import pytest
from django.utils import timezone

from annotation.models import Capacity, Changeset, Gold
from annotation.selectors.dashboard import pace
from annotation.services import passages
from annotation.services.assignments import next_passage, renew
from tests.cast import annotate, import_text


@pytest.fixture
def make(corpus, client, manager, monkeypatch):
    monkeypatch.setattr(passages, "PASSAGE_MESSAGES", 1)
    client.force_login(manager)
    return lambda count: import_text(corpus, "\n".join(f"w{n}" for n in range(count)))


def choose(client, **shares):
    return client.post("/c/chats/team/settings/", {"name": "Chats", "language": "de"} | shares)


def test_shares_are_drawn_independently_among_untouched_passages(client, corpus, make, annotator):
    saved, leased, *_ = make(400)
    annotate(annotator, saved, "x")
    renew(leased.passage, annotator)
    choose(client, double=50, blind=25)
    double, blind = corpus.passages.filter(annotators=2), corpus.passages.filter(blind=True)
    assert double.count() == pytest.approx(200, abs=30)
    assert blind.count() == pytest.approx(100, abs=25)
    assert (double & blind).count() == pytest.approx(50, abs=20)
    choose(client, double=100, blind=100)
    plain = corpus.passages.filter(annotators=1, blind=False)
    assert set(plain) == {saved.passage, leased.passage}
    assert "less than or equal to 100" in choose(client, double=101, blind=0).text


def test_someone_alone_can_let_one_annotation_count(client, corpus, make, manager, annotator):
    alone, shared, promised, _ = make(4)
    choose(client, double=100, blind=0)
    for message in alone, shared, promised:
        annotate(manager, message, "x")
    annotate(annotator, shared, "y")
    renew(promised.passage, annotator)
    client.post("/c/chats/team/settings/single/")
    assert list(Gold.objects.values_list("message", "basis")) == [(alone.pk, "single")]
    assert corpus.passages.filter(annotators=2).count() == 3


def test_a_manager_assigns_a_document(client, corpus, make, annotator, colleague, outsider):
    (message,) = make(1)
    url = f"/c/chats/team/documents/{message.document_id}/"
    client.post(url, {"people": ["annotator", "outsider"]})
    assert message.document.reservations.get().person == annotator
    assert next_passage(corpus, colleague) is None
    client.post(url)
    assert next_passage(corpus, colleague) == message.passage


def test_the_pace_counts_new_gold_of_the_last_two_weeks(corpus, make, annotator, curator):
    old, *recent = make(29)
    assert pace(corpus, 29) is None
    annotate(annotator, old, "x")
    Changeset.objects.update(created=timezone.now() - timedelta(days=30))
    annotate(curator, old, "y", capacity=Capacity.CURATOR)
    for message in recent:
        annotate(annotator, message, "x")
    found = pace(corpus, 10)
    assert (found.tokens_a_day, found.days) == (2, 14)
    assert found.finish == timezone.localdate() + timedelta(days=5)
