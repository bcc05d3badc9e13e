import uuid

import pytest

from annotation.models import Changeset, Document, Gold, Passage, State
from tests.cast import annotate, import_text

PAGE = "/c/chats/history/"


def listed(client, **filters):
    return [entry for entry, _, _ in client.get(PAGE, filters).context["rows"]]


def undo(client, changeset_id):
    return client.post(f"{PAGE}{changeset_id}/undo/", {"request_id": uuid.uuid4()}, follow=True)


@pytest.fixture
def edit(client, corpus, annotator):
    client.force_login(annotator)
    import_text(corpus, "viu\tviel\ngsi\tgewesen\n", "gold.tsv")
    (message,) = import_text(corpus, "gseh di")
    annotate(annotator, message, "sehe", "die", state=State.DRAFT)
    return annotate(annotator, message, "sehe", "dich")


def test_changes_are_listed_newest_first_with_what_changed(client, edit):
    entries = listed(client)
    assert [(e.changeset.kind, e.may_undo) for e in entries] == [
        ("edit", True),
        ("edit", True),
        ("import", False),
    ]
    (difference,) = entries[0].first.differences
    assert (difference.source, difference.old[0].target, difference.new[0].target) == (
        "di",
        "die",
        "dich",
    )


def test_filters(client, edit, annotator, colleague):
    assert len(listed(client, kind="import")) == 1
    assert len(listed(client, author=annotator.pk, document=edit.message.document_id)) == 2
    assert listed(client, author=colleague.pk) == []
    assert client.get(PAGE, {"author": "x"}).status_code == 400


def test_undoing_and_undoing_the_undo(client, edit):
    response = undo(client, edit.changeset_id)
    assert "Units restored" in response.text
    assert not Gold.objects.filter(message=edit.message).exists()
    undoing, undone, *_ = listed(client)
    assert undone.undone_by == undoing.changeset.pk

    undo(client, undoing.changeset.pk)
    assert Gold.objects.filter(message=edit.message).exists()
    assert listed(client)[2].undone_by is None


def test_an_annotator_cannot_undo_an_import(client, edit):
    assert undo(client, Changeset.objects.get(kind="import").pk).status_code == 403


def test_a_running_import_is_not_listed(client, edit, manager):
    client.force_login(manager)
    Document.objects.exclude(pk=edit.message.document_id).update(state=Document.State.HIDDEN)
    assert [entry.changeset.kind for entry in listed(client)] == ["edit", "edit"]
    assert undo(client, Changeset.objects.get(kind="import").pk).status_code == 404


def test_a_colleagues_answer_is_hidden_until_ones_own_is_finished(
    client, corpus, manager, colleague
):
    (message,) = import_text(corpus, "gseh di")
    Passage.objects.update(annotators=2)
    theirs = annotate(colleague, message, "sehe", "secret")
    client.force_login(manager)
    pages = [PAGE, f"{PAGE}{theirs.changeset_id}/"]
    annotate(manager, message, "sehe", None, state=State.DRAFT)
    assert not any("secret" in client.get(page).text for page in pages)
    assert "secret" not in undo(client, theirs.changeset_id).text
    annotate(manager, message, "sehe", "dich")
    assert all("secret" in client.get(page).text for page in pages)


def test_the_number_of_queries_does_not_grow_with_the_page(
    client, edit, annotator, django_assert_max_num_queries
):
    for number in range(25):
        annotate(annotator, edit.message, "sehe", str(number))
    with django_assert_max_num_queries(18):
        client.get(PAGE)
