import io

import pytest
from django.conf import settings
from django.core.files.base import ContentFile

from annotation.jobs.runner import run_job
from annotation.models import Document, Gold, Job, Message, Split, Suggestion, Token, WordType
from annotation.selectors.exports import Selection
from annotation.services.exporting import write_export
from annotation.services.uploads import Choices, stage, start_import
from tests.cast import import_job, import_text

GOLD = (
    "viu\tviel\nhämmers\thaben wir es\n\n"
    'morge sport\tMorgensport\nüber chunts\tüberkommt es\näh\t\n"\t"\n\n'
)
CHAT = (
    "19.03.24, 18:04 - Jürg Meier: hoi Anna, lüt aa: 079 123 45 67\n"
    "19.03.24, 18:05 - Anna: <Medien ausgeschlossen>\n"
    "19.03.24, 18:06 - Anna: merci Jürg\n"
)


def exported(corpus, format, **selection):
    out = io.BytesIO()
    write_export(corpus, format, Selection(**selection), out, lambda *_: None)
    return out.getvalue()


def test_gold_of_every_shape_comes_back_as_it_went_in(corpus):
    import_text(corpus, GOLD, "gold.tsv")
    assert exported(corpus, "tsv").decode() == GOLD


@pytest.mark.parametrize("format", ["tei", "jsonl", "conllu", "xlsx"])
def test_an_export_imports_to_the_same_units(corpus, format):
    import_text(corpus, GOLD, "gold.tsv")
    again = import_text(corpus, exported(corpus, format), "again")
    assert exported(corpus, "tsv", documents=[again[0].document_id]).decode() == GOLD


def test_text_is_stored_exactly(corpus):
    lines = [" morge  sport ", "u\u0308ber über", "a\0b\ufdd0\x0cc", "👩‍👩‍👧 hämmers"]
    messages = import_text(corpus, "\n".join(lines), options={"format": "text"})
    assert [message.text for message in messages] == lines
    assert WordType.objects.get(key="über").count == 2


def test_a_fault_in_the_last_file_leaves_nothing(corpus):
    files = [ContentFile(GOLD.encode(), "good.tsv")]
    files.append(ContentFile(b"a\tb\nc\td\n\n" * 3000 + b"\tno source\n", "bad.tsv"))
    batch = stage(corpus, files)
    job = start_import(corpus, batch, [Choices(), Choices()])
    run_job(job.pk)
    job.refresh_from_db()
    assert job.state == Job.State.FAILED
    assert "bad.tsv: Line 9001" in job.error
    for model in (Document, Message, Token, WordType, Gold):
        assert not model.objects.exists()
    assert not corpus.changesets.exists()
    assert not list(settings.MEDIA_ROOT.glob(f"uploads/*{batch.hex}"))


def test_the_same_file_is_refused_by_name(corpus):
    import_text(corpus, GOLD, "first.tsv")
    assert import_job(corpus, GOLD, "copy.tsv").error == (
        "copy.tsv is already in this corpus, as “first”."
    )


def test_files_with_one_title_become_documents_that_can_be_told_apart(corpus):
    for word in ("eis", "zwei", "drü"):
        import_text(corpus, f"{word} und so\n", "chat.txt")
    assert [d.name for d in corpus.documents.ready()] == ["chat", "chat (2)", "chat (3)"]


@pytest.mark.parametrize(("mode", "suggested"), [("raw", 0), ("suggestion", 2)])
def test_normalizations_need_not_become_gold(corpus, mode, suggested):
    import_text(corpus, GOLD, "automatic.tsv", mode=mode)
    assert not Gold.objects.exists()
    assert Suggestion.objects.count() == suggested


def test_marked_machine_output_never_becomes_gold(corpus):
    line = '{"text": "viu", "units": [{"source": "viu", "target": "viel", "machine": true}]}'
    import_text(corpus, line, "output.jsonl")
    assert not Gold.objects.exists()
    assert Suggestion.objects.get().units[0].unit.target == "viel"


def test_splits_follow_the_text_and_the_opening_passage_trains(corpus):
    text = "".join(f"wort{number} und\n" for number in range(2500))
    import_text(corpus, text)
    import_text(corpus, text + "\n", "twin.txt")
    first, twin = (
        list(d.passages.order_by("pk").values_list("split", flat=True))
        for d in corpus.documents.all()
    )
    assert first == twin
    assert first[0] == Split.TRAIN
    assert 70 <= first.count(Split.TRAIN) <= 90
    assert set(first) == set(Split.values)


def test_chats_are_pseudonymized_and_share_no_speaker_ids(corpus):
    first = import_text(corpus, CHAT, "WhatsApp Chat mit Jürg Meier.txt")
    second = import_text(corpus, CHAT.replace("Anna", "Vreni"), "other.txt")
    assert first[0].text == "hoi [FirstName], lüt aa: NNN NNN NN NN"
    assert [message.speaker for message in first + second] == [
        *("spk1", "spk2", "spk2"),
        *("spk3", "spk4", "spk4"),
    ]
    assert first[1].token_count == 0
    stored = str([*Job.objects.values(), *Document.objects.values(), *Message.objects.values()])
    assert "Jürg" not in stored
