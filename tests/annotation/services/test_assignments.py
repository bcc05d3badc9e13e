from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest
from django.db import connection
from django.utils import timezone

from annotation.models import Assignment, Role, Split, State
from annotation.selectors.open_work import rivals
from annotation.services import passages as cutting
from annotation.services.assignments import next_passage, renew, reserve, withdraw
from tests.cast import annotate, import_text, person


@pytest.fixture
def make(corpus, monkeypatch):
    """Imports a document with this many passages of two one-word messages."""
    monkeypatch.setattr(cutting, "PASSAGE_MESSAGES", 2)

    def make(count, name="a", split=Split.TRAIN, **fields):
        text = "\n".join(f"{name}{number}" for number in range(2 * count))
        document = import_text(corpus, text, f"{name}.txt", split=split)[0].document
        document.passages.update(**fields)
        return list(document.passages.order_by("pk"))

    return make


def finish(author, passage, target="x"):
    for message in passage.messages.all():
        annotate(author, message, target)


def expire():
    Assignment.objects.update(expires=timezone.now())


def test_people_get_different_passages_in_order_and_keep_them(corpus, make, annotator, colleague):
    first, second, third = make(3)
    assert next_passage(corpus, annotator) == first
    assert next_passage(corpus, colleague) == second
    assert next_passage(corpus, annotator, after=first) == third
    assert next_passage(corpus, annotator, after=first) == third
    assert next_passage(corpus, annotator) == first
    finish(annotator, first)
    finish(annotator, third)
    assert next_passage(corpus, annotator) is None


def test_abandoned_work_returns_and_is_not_taken_back(corpus, make, annotator, colleague):
    first, second = make(2)
    next_passage(corpus, annotator)
    annotate(annotator, first.messages.first(), "x")
    expire()
    assert next_passage(corpus, colleague) == first
    renew(first, annotator)
    assert rivals(first, annotator) == ["colleague"]
    assert rivals(first, colleague) == []
    assert next_passage(corpus, annotator) == second


def test_saving_in_a_free_passage_leases_it(corpus, make, annotator, colleague):
    first, second = make(2)
    renew(first, annotator)
    assert next_passage(corpus, colleague) == second


def test_a_reopened_message_brings_its_passage_back(corpus, make, annotator):
    (only,) = make(1)
    finish(annotator, only)
    annotate(annotator, only.messages.first(), "y", state=State.DRAFT)
    assert next_passage(corpus, annotator) == only


def test_a_double_passage_goes_to_exactly_two(corpus, make, annotator, colleague, curator):
    (only,) = make(1, annotators=2)
    assert next_passage(corpus, annotator) == only
    finish(annotator, only)
    assert next_passage(corpus, annotator) is None
    assert next_passage(corpus, colleague) == only
    assert next_passage(corpus, curator) is None
    annotate(colleague, only.messages.first(), "y")
    expire()
    assert next_passage(corpus, curator) == only
    annotate(curator, only.messages.last(), "y")
    expire()
    assert [next_passage(corpus, who) for who in (annotator, colleague, curator)] == [None] * 3


def test_who_has_withdrawn_is_not_given_the_passage(corpus, make, curator):
    (only,) = make(1, annotators=2)
    withdraw(only, curator)
    renew(only, curator)
    assert next_passage(corpus, curator) is None


def test_a_reserved_document_comes_first_and_is_kept(corpus, make, annotator, colleague):
    (open_to_all,), (kept, kept_too) = make(1), make(2, "b")
    reserve(kept.document, [annotator])
    assert next_passage(corpus, annotator) == kept
    assert next_passage(corpus, colleague) == open_to_all
    assert next_passage(corpus, colleague, after=open_to_all) is None
    corpus.passages.filter(pk=kept_too.pk).update(annotators=2)
    assert next_passage(corpus, colleague, after=open_to_all) == kept_too


def test_held_out_passages_come_at_a_steady_rate_in_random_order(corpus, make, annotator):
    train, test = make(9), make(3, "b", Split.TEST)
    given = []
    while passage := next_passage(corpus, annotator):
        given.append(passage)
        finish(annotator, passage)
    assert [index for index, passage in enumerate(given) if passage in test] == [1, 5, 9]
    assert [p for p in given if p in train] == train
    assert [p for p in given if p in test] == sorted(test, key=lambda passage: passage.draw)


@pytest.mark.django_db(transaction=True)
def test_people_who_ask_at_once_get_different_passages(corpus, make, monkeypatch):
    # As on separate web servers.
    monkeypatch.setattr("annotation.services.assignments._searching", nullcontext())
    make(8)
    people = [person(f"p{number}", corpus, Role.ANNOTATOR) for number in range(8)]

    def ask(who):
        try:
            return next_passage(corpus, who).pk
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(ask, people))) == 8
