import contextlib
import random
import uuid

import pytest
from django.core.exceptions import PermissionDenied

from annotation.errors import Refusal
from annotation.models import Capacity, Changeset, Gold, Job, Passage, State, Undo
from annotation.selectors.standings import standings
from annotation.services import jobs, undoing
from tests.cast import annotate, import_text, run_jobs


@pytest.fixture
def message(corpus):
    return import_text(corpus, "i gseh di")[0]


def undo(person, revision_or_undo):
    return undoing.undo(revision_or_undo.changeset, person, uuid.uuid4())


def shown(message, person):
    revision = standings([message])[message.pk].shown_to(person.pk, Capacity.ANNOTATOR)
    return revision.state, [unit.target for unit in revision.units]


def gold(message):
    row = Gold.objects.filter(message=message).first()
    return row and (row.basis, [unit.target for unit in row.revision.units])


def test_an_undo_is_a_changeset_that_can_be_undone_in_turn(message, annotator):
    record = undo(annotator, annotate(annotator, message, "ich", "sehe", "dich"))
    assert shown(message, annotator) == (State.DRAFT, [None, None, None])
    assert gold(message) is None
    assert (record.changeset.kind, record.restored, record.reopened) == ("undo", 3, 1)

    undo(annotator, record)
    assert gold(message) == ("single", ["ich", "sehe", "dich"])


def test_units_edited_since_are_left_alone_and_counted(message, annotator, colleague):
    first = annotate(annotator, message, "ich", "sehe", "die", state=State.DRAFT)
    annotate(colleague, message, "ich", "sehe", "dich")
    record = undo(annotator, first)
    assert shown(message, colleague) == (State.DRAFT, [None, None, "dich"])
    assert (record.restored, record.edited_since, record.reopened) == (2, 1, 1)


def test_a_unit_merged_since_is_left_alone(message, annotator):
    first = annotate(annotator, message, "ich", "sehe", "dich", state=State.DRAFT)
    annotate(annotator, message, "ich", ("gseh di", "sehe dich"), state=State.DRAFT)
    assert undo(annotator, first).edited_since == 2
    assert shown(message, annotator)[1] == [None, "sehe dich"]


def test_undoing_a_merge_brings_its_parts_back(message, annotator):
    annotate(annotator, message, "ich", "sehe", "dich")
    undo(annotator, annotate(annotator, message, "ich", ("gseh di", "x")))
    assert gold(message) == ("single", ["ich", "sehe", "dich"])


def test_a_value_that_was_never_confirmed_does_not_come_back_as_gold(message, annotator):
    annotate(annotator, message, "ich", "sehe", "tpyo", state=State.DRAFT)
    fix = annotate(annotator, message, "ich", "sehe", "dich", state=State.DRAFT)
    annotate(annotator, message, "ich", "sehe", "dich")
    undo(annotator, fix)
    assert shown(message, annotator) == (State.DRAFT, ["ich", "sehe", "tpyo"])
    assert gold(message) is None


def test_gold_stays_gold_when_every_unit_was_confirmed(message, annotator):
    annotate(annotator, message, "ich", "sehe", "dich")
    slip = annotate(annotator, message, "ich", "sehe", "die")
    annotate(annotator, message, "Ich", "sehe", "die")
    undo(annotator, slip)
    assert gold(message) == ("single", ["Ich", "sehe", "dich"])


def test_a_message_reopened_since_is_not_finished_by_an_undo(message, annotator):
    annotate(annotator, message, "ich", "sehe", "dich")
    slip = annotate(annotator, message, "ich", "sehe", "die")
    annotate(annotator, message, "ich", "sah", "die", state=State.DRAFT)
    undo(annotator, slip)
    assert shown(message, annotator) == (State.DRAFT, ["ich", "sah", "dich"])


def test_exclusion_is_undone_but_a_later_one_is_respected(message, annotator):
    work = annotate(annotator, message, "ich", "sehe", "dich")
    exclusion = annotate(annotator, message, "ich", "sehe", "dich", state=State.EXCLUDED)
    with pytest.raises(Refusal, match="edited since"):
        undo(annotator, work)
    undo(annotator, exclusion)
    assert shown(message, annotator)[0] == State.FINISHED


def test_curated_gold_is_left_alone(message, annotator, curator, manager):
    work = annotate(annotator, message, "ich", "sehe", "die")
    annotate(curator, message, "ich", "sehe", "dich", capacity=Capacity.CURATOR)
    with pytest.raises(Refusal, match="curator"):
        undo(manager, work)
    assert gold(message) == ("curated", ["ich", "sehe", "dich"])
    assert not Changeset.objects.filter(kind="undo").exists()


def test_undoing_a_curation_does_not_crown_one_annotator(message, annotator, colleague, curator):
    Passage.objects.update(annotators=2)
    annotate(annotator, message, "ich", "sehe", "die")
    annotate(colleague, message, "ich", "sehe", "deine")
    curation = annotate(curator, message, "ich", "sehe", "dich", capacity=Capacity.CURATOR)
    record = undo(curator, curation)
    assert gold(message) is None
    undo(curator, record)
    assert gold(message) == ("curated", ["ich", "sehe", "dich"])


def test_with_two_annotators_only_ones_own_version_changes(message, annotator, colleague):
    Passage.objects.update(annotators=2)
    annotate(colleague, message, "ich", "sehe", "die")
    undo(annotator, annotate(annotator, message, "ich", "sehe", "dich"))
    assert shown(message, annotator) == (State.DRAFT, [None, None, None])
    assert shown(message, colleague) == (State.FINISHED, ["ich", "sehe", "die"])


def test_imported_gold_comes_back_as_imported(corpus, annotator):
    (message,) = import_text(corpus, "viu\tviel\ngsi\tgewesen\n", "gold.tsv")
    imported = Gold.objects.get().revision.units
    undo(annotator, annotate(annotator, message, "viel", "gesehen"))
    assert gold(message)[0] == "imported"
    assert Gold.objects.get().revision.units == imported


def test_only_the_author_or_a_manager_may_undo(message, annotator, colleague, curator, manager):
    work = annotate(annotator, message, "ich", "sehe", "dich")
    for other in (colleague, curator):
        with pytest.raises(PermissionDenied):
            undo(other, work)
    assert undo(manager, work).changeset.author == manager


def test_a_repeated_request_undoes_once(message, annotator):
    changeset, request = annotate(annotator, message, "a", "b", "c").changeset, uuid.uuid4()
    assert undoing.undo(changeset, annotator, request) == undoing.undo(
        changeset, annotator, request
    )
    with pytest.raises(Refusal, match="already undone"):
        undoing.undo(changeset, annotator, uuid.uuid4())
    with pytest.raises(Refusal, match="already used"):
        undoing.undo(changeset, annotator, changeset.request_id)
    assert Undo.objects.count() == 1


@pytest.mark.parametrize("seed", range(4))
def test_no_sequence_of_undos_makes_gold_of_what_nobody_confirmed(
    message, annotator, colleague, manager, seed
):
    chance, confirmed = random.Random(seed), set()
    for _ in range(30):
        if (changesets := list(Changeset.objects.order_by("pk"))) and chance.random() < 0.5:
            with contextlib.suppress(Refusal):
                undoing.undo(chance.choice(changesets[-5:]), manager, uuid.uuid4())
        else:
            state = chance.choice([State.DRAFT, State.FINISHED, State.FINISHED, State.EXCLUDED])
            targets = shown(message, manager)[1] if changesets else [None] * 3
            targets[chance.randrange(3)] = None
            targets = [target or str(chance.random()) for target in targets]
            annotate(chance.choice([annotator, colleague]), message, *targets, state=state)
            confirmed.update(targets if state == State.FINISHED else ())
        if Gold.objects.usable(message.corpus).exists():
            assert confirmed.issuperset(gold(message)[1])


@pytest.fixture
def imported(corpus, monkeypatch):
    monkeypatch.setattr(undoing, "CHUNK_MESSAGES", 4)
    return import_text(corpus, "viu\tviel\ngsi\tgewesen\n\n" * 10, "gold.tsv")


def test_a_large_undo_is_a_job_between_whose_chunks_people_save(imported, manager, annotator):
    changeset = Changeset.objects.get()
    record = undoing.undo(changeset, manager, uuid.uuid4())
    assert Gold.objects.count() == 10
    with pytest.raises(Refusal, match="still at work"):
        undoing.undo(changeset, manager, uuid.uuid4())

    undoing.undo_chunk(record)  # As by a worker that then died.
    annotate(annotator, imported[-1], "viel", "gesehen")
    run_jobs()
    record.refresh_from_db()
    assert (record.complete, record.restored, record.edited_since) == (True, 19, 1)
    assert record.job.state == Job.State.DONE
    assert not Gold.objects.exists()
    assert shown(imported[-1], annotator) == (State.DRAFT, [None, "gesehen"])

    undo(manager, record)
    run_jobs()
    assert [gold(message) for message in imported[:-1]] == [("imported", ["viel", "gewesen"])] * 9
    assert gold(imported[-1]) == ("single", ["viel", "gesehen"])


def test_a_cancelled_undo_can_be_finished_by_another(imported, manager):
    changeset = Changeset.objects.get()
    stopped = undoing.undo(changeset, manager, uuid.uuid4())
    undoing.undo_chunk(stopped)
    jobs.cancel(stopped.job)
    record = undoing.undo(changeset, manager, uuid.uuid4())
    run_jobs()
    record.refresh_from_db()
    assert (stopped.restored, record.restored, record.edited_since) == (8, 12, 0)
