"""Saving one message through the API."""

import uuid

import pytest
from django.urls import reverse

from annotation.models import Changeset, Gold, Revision
from tests.cast import annotate, import_text


@pytest.fixture
def message(corpus):
    return import_text(corpus, "summer fäscht\n")[0]


@pytest.fixture
def save(client, annotator, message):
    client.force_login(annotator)

    def put(*units, state="finished", **fields):
        body = {"request_id": str(uuid.uuid4()), "state": state, "units": units} | fields
        url = reverse("api-save", args=["chats", message.pk])
        return client.put(url, body, content_type="application/json")

    return put


def unit(start, target, end=None, **fields):
    return {
        "start": start,
        "end": end or start + 1,
        "target": target,
        "provenance": "typed",
    } | fields


def latest():
    return Revision.objects.latest("pk")


def test_a_save_records_how_and_by_whom_whatever_the_client_claims(save):
    picked = unit(0, "Sommer", provenance="picked", rank=2, suggested="immer", confidence=0.4)
    response = save(picked, unit(1, "Fest", by="boss", provenance="imported"), active_ms=900)
    assert response.json() == {"revision": Gold.objects.get().revision_id, "model": None}
    first, second = latest().units
    assert (first.provenance, first.rank, first.suggested) == ("picked", 2, "immer")
    assert (second.provenance, second.by, latest().active_ms) == ("accepted", "annotator", 900)


def test_a_retry_is_stored_once(save):
    request_id = str(uuid.uuid4())
    first, second = (save(unit(0, "Sommerfest", 2), request_id=request_id) for _ in range(2))
    assert first.json() == second.json()
    assert Revision.objects.count() == 1


def test_a_stale_save_gets_the_current_state_without_names(save, colleague, message):
    theirs = annotate(colleague, message, "Sommer", "Fest")
    response = save(unit(0, "Sommerfest", 2))
    assert response.status_code == 409
    assert response.json()["error"]["details"] == {
        "revision": theirs.pk,
        "state": "finished",
        "language": "",
        "units": [unit(0, "Sommer"), unit(1, "Fest")],
    }


def test_an_edit_can_follow_one_whose_answer_it_never_saw(save, colleague, message):
    first, second = str(uuid.uuid4()), str(uuid.uuid4())
    assert save(unit(0, "early", 2), follows=first).status_code == 409
    save(unit(0, "Sommer"), unit(1, None), state="draft", request_id=first)
    assert save(unit(0, "Sommerfest", 2), follows=first, request_id=second).status_code == 200
    annotate(colleague, message, "Sommer", "Fest")
    assert save(unit(0, "late", 2), follows=second).status_code == 409


@pytest.mark.parametrize(("restores", "by"), [(True, "colleague"), (False, "annotator")])
def test_only_an_undo_brings_an_earlier_record_back(save, colleague, message, restores, by):
    annotate(colleague, message, "Sommer", "Fest")
    save(unit(0, "Winter"), unit(1, "Fest"), base_revision=latest().pk)
    save(unit(0, "Sommer"), unit(1, "Fest"), base_revision=latest().pk, restores=restores)
    assert [u.by for u in latest().units] == [by, "colleague"]


def test_taking_a_merge_apart_brings_back_the_records_of_its_parts(save, colleague, message):
    annotate(colleague, message, "Sommer", "Fest")
    parts = [unit(0, "Sommer"), unit(1, "Fest")]
    save(unit(0, "Sommerfest", 2, parts=parts), base_revision=latest().pk)
    assert latest().units[0].by == "annotator"
    save(*parts, base_revision=latest().pk)
    assert [u.by for u in latest().units] == ["colleague", "colleague"]


def nested(depth):
    return unit(0, "x", 2, parts=[nested(depth - 1)] if depth else [])


@pytest.mark.parametrize(
    ("units", "fields", "cause"),
    [
        ([unit(0, "a\tb", 2)], {}, "tab or a line break"),
        ([unit(0, "a\nb", 2)], {}, "tab or a line break"),
        ([unit(0, "Sommer")], {}, "cover every token"),
        ([unit(0, None, 2)], {}, "undecided"),
        ([unit(0, "x", 2, provenance="")], {}, "provenance"),
        ([unit(0, "x", 2)], {"language": "not a code"}, "language"),
        ([nested(60)], {}, "nested too deeply"),
    ],
)
def test_a_bad_save_names_its_cause(save, units, fields, cause):
    response = save(*units, **fields)
    assert response.status_code == 400
    assert cause in response.json()["error"]["message"]
    assert not Revision.objects.exists()


def test_nul_and_outer_spaces_are_kept(save):
    save(unit(0, " a\0b ", 2))
    assert latest().units[0].target == " a\0b "


def test_work_queued_by_one_person_is_not_saved_as_another(save, colleague):
    assert save(unit(0, "x", 2), person=colleague.pk).status_code == 403


def test_only_a_curator_saves_as_one(save, client, curator, outsider):
    adopted = unit(0, "Sommerfest", 2, provenance="adopted")
    assert save(adopted, capacity="curator").status_code == 403
    client.force_login(outsider)
    assert save(adopted).status_code == 404
    client.force_login(curator)
    assert save(adopted, capacity="curator").status_code == 200
    assert latest().units[0].provenance == "adopted"
    assert latest().changeset.kind == Changeset.Kind.CURATION
