import shutil
import unicodedata
import uuid

import pytest
from django.apps import apps
from django.conf import settings
from django.core.management import call_command

from annotation.models import Comment, Corpus, Job, Message, ModelVersion, Passage, WordType
from annotation.models.fields import ExactText, PlainJSON
from annotation.selectors.exports import Selection
from annotation.services import saving
from annotation.services.erasing import request_deletion, request_erasure
from annotation.services.exporting import start_export
from annotation.services.redacting import redact_words
from annotation.services.retraining import retrain
from annotation.services.suggesting import presuggest
from tests.cast import annotate, import_text, run_jobs, units_of

pytestmark = pytest.mark.django_db(transaction=True)

CHAT = """\
{"text": "hoi Zürbrüg, chunsch?", "speaker": "anna"}
{"text": "ZÜRBRÜGS velo", "speaker": "Zürbrüg", "metadata": {"to": "zu\\u0308rbru\\u0308g"}}
{"text": "de zübi isch da", "speaker": "anna"}
{"text": "viu glück", "speaker": "quirinus"}
{"text": "@zürbrüg merci", "speaker": "anna"}
"""


def traces(word):
    """The files and tables that hold the word, in any letter case or normal form."""
    spellings = {unicodedata.normalize(form, word.lower()) for form in ("NFC", "NFD")}
    spellings |= {s.encode("unicode_escape").decode().replace("\\x", "\\u00") for s in spellings}
    places = {
        str(path): path.read_bytes().decode(errors="ignore")
        for path in settings.HOME.rglob("*")
        if path.is_file()
    }
    for model in apps.get_app_config("annotation").get_models():
        places[model.__name__] = str(list(model.objects.values_list()))
    return [place for place, text in places.items() if any(s in text.lower() for s in spellings)]


@pytest.fixture
def worked(corpus, manager):
    """A corpus whose text has reached history, comments, suggestions, an export and a model."""
    shutil.rmtree(settings.MEDIA_ROOT, ignore_errors=True)  # Files of earlier tests.
    Corpus.objects.update(guidelines="Zürbrüg is a name.")
    messages = import_text(corpus, CHAT, "zürbrüg.jsonl")
    annotate(manager, messages[0], "hoi", "Zürbrüg", ",", "kommst", "?")
    annotate(manager, messages[1], "Zürbrügs", "Velo")
    annotate(manager, messages[2], "der", "Zürbrüg", "ist", "da")
    annotate(manager, messages[3], "viel", "Zürbrüg")
    annotate(manager, messages[3], "viel", "Glück")
    Comment.objects.create(message=messages[3], author=manager, text="Ask Zürbrüg.")
    corpus.rulings.create(source_key="zübi", target="Zürbrüg", reason="A name", author=manager)
    retrain(corpus)
    run_jobs()
    corpus.refresh_from_db()
    presuggest(corpus, [messages[0].passage])
    start_export(corpus, "tei", Selection(), manager)
    run_jobs()
    return messages


def test_a_redacted_name_is_in_no_byte_of_the_data_folder(corpus, manager, request):
    Corpus.objects.update(system="hybrid")
    messages = request.getfixturevalue("worked")
    before = " ".join(traces("Zürbrüg"))
    assert all(place in before for place in ("models", "exports", "Revision", "Suggestion"))

    request_erasure(corpus, manager, words=["Zürbrüg"])
    run_jobs()

    assert traces("Zürbrüg") == []
    assert Message.objects.get(pk=messages[0].pk).text == "hoi [Redacted], chunsch?"
    assert Message.objects.get(pk=messages[1].pk).speaker == "spk1"
    gold = Message.objects.get(pk=messages[2].pk).gold.revision
    assert [unit.target for unit in gold.units] == ["der", "[Redacted]", "ist", "da"]
    assert WordType.objects.get(key="[redacted]").count == 2
    corpus.refresh_from_db()
    assert corpus.live_model.number == 2
    call_command("check")


def test_a_redaction_that_starts_over_keeps_speakers_apart(corpus):
    import_text(corpus, CHAT, "chat.jsonl")
    words = ["anna", "quirinus"]
    with pytest.raises(ZeroDivisionError):
        redact_words(corpus, words, lambda done: 1 / 0)
    redact_words(corpus, words, lambda done: None)
    speakers = set(corpus.messages.values_list("speaker", flat=True))
    assert speakers == set(corpus.documents.get().speakers) == {"spk1", "spk2", "Zürbrüg"}


def test_a_browser_that_missed_the_redaction_cannot_write_the_name_back(corpus, manager, worked):
    request_erasure(corpus, manager, words=["Zürbrüg"])
    run_jobs()
    units = units_of(("@zürbrüg", "@zürbrüg"), ("merci", "merci"))
    edit = saving.Edit(worked[4].pk, None, units, "finished", manager)
    saving.save(corpus, manager, uuid.uuid4(), [edit])
    assert traces("Zürbrüg") == []


def test_a_removed_speaker_leaves_the_others_work(corpus, manager, worked):
    request_erasure(corpus, manager, speaker="quirinus", documents=[worked[0].document_id])
    run_jobs()
    assert traces("quirinus") == traces("viu glück") == []
    assert not WordType.objects.filter(key="glück").exists()
    assert Passage.objects.get().message_count == corpus.documents.get().message_count == 4
    assert corpus.documents.get().gold.count() == 3
    assert ModelVersion.objects.count() == 1


def test_a_removed_document_leaves_nothing(corpus, manager, worked):
    request_erasure(corpus, manager, documents=[worked[0].document_id])
    run_jobs()
    assert traces("chunsch") == []
    assert not corpus.changesets.exists()


def test_a_deleted_corpus_leaves_nothing(corpus, manager, worked):
    job = request_deletion(corpus, manager)
    run_jobs()
    job.refresh_from_db()
    assert job.state == Job.State.DONE
    assert traces("Zürbrüg") == []


def test_redaction_knows_every_table_that_can_hold_text():
    """A new table with such a column must be handled in services/redacting.py, then listed."""
    rewritten = {
        "Message",
        "Revision",
        "Comment",
        "Changeset",
        "Document",
        "Ruling",
        "StandardText",
    }
    rebuilt = {"Unit", "WordType"}
    deleted = {"Suggestion", "Forecast", "Dismissal", "Job", "Slip", "Comparison"}
    of_a_model = {"ModelVersion", "Evaluation", "Mistake"}
    numbers_only = {"QualityReport"}
    holding_text = {
        model.__name__
        for model in apps.get_app_config("annotation").get_models()
        if any(isinstance(field, ExactText | PlainJSON) for field in model._meta.fields)
    }
    assert holding_text == rewritten | rebuilt | deleted | of_a_model | numbers_only
