"""`check` notices when the current state departs from history."""

import pytest
from django.core.management import call_command

from annotation.errors import Refusal
from annotation.models import Capacity, Gold, ModelVersion, State, Unit, Version, WordType
from tests.cast import annotate, import_text

pytestmark = pytest.mark.django_db(transaction=True)


def test_check_passes_on_real_work_and_names_each_departure(
    corpus, annotator, colleague, curator, capsys
):
    import_text(corpus, "isch\tist\nes\tes\n\n", "gold.tsv")
    corpus.double_share = 1
    corpus.save()
    first, second, third = import_text(corpus, "ha n i\nnöd\nguet\n")
    annotate(annotator, first, ("ha n", "habe"), ("i", None), state=State.DRAFT)
    annotate(annotator, second, "nicht\0")
    annotate(colleague, second, "nichts")
    annotate(curator, second, "nicht\0", capacity=Capacity.CURATOR)
    annotate(annotator, third, "gut")
    call_command("check")
    assert "equals the replayed history" in capsys.readouterr().out

    Unit.objects.filter(message=first).update(target="other")
    Gold.objects.filter(message=second).delete()
    Version.objects.filter(message=third).update(state=State.DRAFT)
    WordType.objects.filter(key="guet").update(count=7)
    ModelVersion.objects.create(corpus=corpus, number=1, folder="models/gone")
    with pytest.raises(Refusal, match=r"\(5\)"):
        call_command("check")
    report = capsys.readouterr().out
    for message, table in ((first, "Unit"), (second, "Gold"), (third, "Version")):
        assert f"Message {message.pk}: {table} differs" in report
    assert "count is 7" in report and "files are missing" in report
