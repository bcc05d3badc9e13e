import uuid

import pytest

from annotation.errors import Refusal
from annotation.models import Capacity, Gold, Passage, Revision, State, StoredUnit, Unit
from annotation.services.saving import Conflict, Edit, save
from tests.cast import annotate, import_text, units_of


@pytest.fixture
def message(corpus):
    return import_text(corpus, "hämmers morge sport\n")[0]


def gold_values(message):
    gold = Gold.objects.filter(message=message).first()
    return gold and [unit.value for unit in gold.revision.units]


def first_edit(message, author, target="haben wir es", state=State.FINISHED):
    units = units_of(("hämmers", target), ("morge sport", "Morgensport"))
    return Edit(message.pk, None, units, state, author)


def test_finishing_makes_gold_and_a_draft_does_not(annotator, message):
    annotate(annotator, message, "haben wir es", None, None, state=State.DRAFT)
    assert gold_values(message) is None
    annotate(annotator, message, "haben wir es", ("morge sport", "Morgensport"))
    assert gold_values(message) == [(0, 1, "haben wir es"), (1, 3, "Morgensport")]
    assert Revision.objects.count() == 2
    assert set(Unit.objects.values_list("source_key", "gold")) == {
        ("hämmers", True),
        ("morge sport", True),
    }


def test_a_repeated_request_gets_its_first_answer(corpus, annotator, message):
    request = uuid.uuid4()
    first = save(corpus, annotator, request, [first_edit(message, annotator)])
    annotate(annotator, message, "a", "b", "c")
    assert save(corpus, annotator, request, [first_edit(message, annotator)]) == first
    assert Revision.objects.count() == 2


def test_a_request_id_is_not_answered_for_someone_else(corpus, annotator, colleague, message):
    request = uuid.uuid4()
    save(corpus, annotator, request, [first_edit(message, annotator)])
    with pytest.raises(Refusal, match="already used"):
        save(corpus, colleague, request, [first_edit(message, colleague)])


def test_a_stale_base_conflicts_whoever_saved_in_between(corpus, annotator, colleague, message):
    current = annotate(annotator, message, "a", "b", "c")
    for person in (annotator, colleague):
        with pytest.raises(Conflict) as conflict:
            save(corpus, person, uuid.uuid4(), [first_edit(message, person)])
        assert conflict.value.current == current
    assert corpus.changesets.count() == 1


@pytest.mark.parametrize(
    ("units", "cause"),
    [
        ([(0, 1, "a"), (2, 3, "b")], "cover every token"),
        ([(0, 2, "a"), (1, 3, "b")], "cover every token"),
        ([(0, 4, "a")], "cover every token"),
        ([(0, 0, "a"), (0, 3, "b")], "cover every token"),
        ([], "cover every token"),
        ([(0, 1, None), (1, 3, "b")], "undecided"),
    ],
)
def test_bad_units_are_refused(corpus, annotator, message, units, cause):
    stored = tuple(StoredUnit(*unit, "typed") for unit in units)
    with pytest.raises(Refusal, match=cause):
        save(
            corpus, annotator, uuid.uuid4(), [Edit(message.pk, None, stored, "finished", annotator)]
        )


def test_deliberately_empty_is_not_undecided(annotator, message):
    annotate(annotator, message, "", "morge", "sport")
    assert gold_values(message)[0] == (0, 1, "")


def test_an_unchanged_unit_keeps_its_credit(annotator, colleague, message):
    annotate(annotator, message, "a", "b", "c")
    revision = annotate(colleague, message, "a", "x", "c")
    assert [unit.by for unit in revision.units] == ["annotator", "colleague", "annotator"]


def test_double_annotation_is_gold_only_when_both_agree(annotator, colleague, message):
    Passage.objects.update(annotators=2)
    annotate(annotator, message, "a", "b", "c")
    assert gold_values(message) is None
    assert not Unit.objects.seen_by(message.corpus, colleague.pk).exists()
    annotate(colleague, message, "a", ("morge sport", "b c"))
    assert gold_values(message) is None
    annotate(colleague, message, "a", "b", "c")
    assert Gold.objects.get().basis == Gold.Basis.AGREED


def test_a_later_edit_leaves_curated_gold_alone(annotator, curator, message):
    annotate(curator, message, "a", "b", "c", capacity=Capacity.CURATOR)
    annotate(annotator, message, "x", "b", "c")
    assert gold_values(message)[0] == (0, 1, "a")


def test_an_excluded_message_is_settled_but_not_usable(corpus, annotator, message):
    annotate(annotator, message, None, None, None, state=State.EXCLUDED)
    assert Gold.objects.count() == 1
    assert not Gold.objects.usable(corpus).exists()


def test_nul_and_its_escape_are_stored_exactly(annotator, message):
    annotate(annotator, message, "a\0b", "\ufdd00", "\ufdd0\0")
    assert list(Unit.objects.order_by("start").values_list("target", flat=True)) == [
        "a\0b",
        "\ufdd00",
        "\ufdd0\0",
    ]
