import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotation.models import Gold, Job, Message, Passage
from tests.cast import annotate, import_text, run_jobs


@pytest.fixture
def upload(client, manager):
    client.force_login(manager)

    def send(name, content):
        file = SimpleUploadedFile(name, content.encode())
        return client.post(reverse("import", args=["chats"]), {"files": [file]}).url

    return send


def test_the_preview_shows_what_will_be_stored_and_stores_nothing(client, upload):
    url = upload("chat.txt", "19.03.24, 18:04 - Jürg: hoi Jürg <b>\n")
    page = client.get(url).text
    assert "[FirstName]" in page
    assert "Jürg" not in page
    assert "Jürg" in client.post(url, {"0-pseudonymize": "no"}).text
    assert not Message.objects.exists()


def test_the_preview_asks_when_the_file_cannot_tell(client, upload):
    url = upload("chat.txt", "03/04/24, 18:04 - Jürg: hoi\n")
    assert client.post(url, {"action": "import"}).context["blocked"]
    assert "Choose the date order (see “Dates” below)" in client.get(url).text
    assert not Job.objects.exists()
    client.post(url, {"action": "import", "0-date_order": "mdy"})
    run_jobs()
    assert Message.objects.get().time.startswith("2024-03-04")


def test_columns_and_split_are_taken_from_the_preview(client, upload):
    url = upload("table.tsv", "ADV\tviu\tviel\nVERB\tgsi\tgewesen\n")
    choices = {"0-column2": "source", "0-column3": "target", "0-split": "test"}
    client.post(url, {"action": "import"} | choices)
    run_jobs()
    gold = Gold.objects.get()
    assert (gold.message.text, gold.revision.units[1].target) == ("viu gsi", "gewesen")
    assert gold.passage.split == "test"


def test_the_preview_asks_whether_a_doubtful_first_row_is_a_header(client, upload):
    url = upload("table.tsv", "Schreibung\tLesart\nviu\tviel\n")
    assert "header" in [field.name for field in client.get(url).context["cards"][0]["fields"]]
    client.post(url, {"action": "import", "0-header": "1"})
    run_jobs()
    assert Message.objects.get().text == "viu"


def test_a_discarded_upload_is_gone(client, upload):
    url = upload("text.txt", "hoi zäme\n")
    client.post(url, {"action": "discard"})
    assert "imported or discarded" in client.get(url).text


def export(client, **choices):
    response = client.post(reverse("api-exports", args=["chats"]), {"format": "tsv"} | choices)
    if response.status_code != 202:
        return response.json()["error"]["message"]
    run_jobs()
    url = reverse("api-download", args=["chats", response.json()["id"]])
    file = client.get(url, headers={"Accept": "application/octet-stream"})
    return file.getvalue().decode()


def test_a_script_imports_and_exports(client, manager):
    client.force_login(manager)
    file = SimpleUploadedFile("gold.tsv", "viu\tviel\n👍\t👍\n".encode())
    response = client.post(
        reverse("api-imports", args=["chats"]), {"files": [file], "split": "dev"}
    )
    assert response.status_code == 202
    run_jobs()
    assert export(client, split="dev") == "viu\tviel\n👍\t👍\n\n"
    assert "emojiQthumbsUpSign" in export(client, emoji="names")
    assert "nothing to export" in export(client, split="test")


def test_the_export_page_says_when_there_is_no_gold(client, corpus, manager):
    client.force_login(manager)
    assert "no gold to export" in client.get("/c/chats/export/").text
    import_text(corpus, "viu\tviel\n", "gold.tsv")
    assert "no gold to export" not in client.get("/c/chats/export/").text


def test_only_finished_messages_are_exported(client, corpus, manager):
    client.force_login(manager)
    messages = import_text(corpus, "eis gsi\nzwöi gsi\ndrü gsi\nvier gsi\n")
    annotate(manager, messages[0], "eins", "gewesen", state="draft")
    annotate(manager, messages[1], "zwei", "gewesen")
    annotate(manager, messages[2], "drei", "gewesen", state="excluded")
    assert export(client) == "zwöi\tzwei\ngsi\tgewesen\n\n"


def test_a_first_answer_is_not_exported_before_the_second(client, corpus, manager, annotator):
    client.force_login(manager)
    (message,) = import_text(corpus, "viu glück\n")
    Passage.objects.update(annotators=2)
    annotate(annotator, message, "viel", "Glück")
    assert "nothing to export" in export(client, person="annotator")
    annotate(manager, message, "viele", "Glück")
    assert export(client, person="annotator").startswith("viu\tviel\n")
    assert "nothing to export" in export(client)


def test_the_redaction_page_offers_other_spellings(client, corpus, manager):
    client.force_login(manager)
    (message,) = import_text(corpus, "Anas banane für ani\n")
    annotate(manager, message, "Anas", "Banane", "für", "Ana")
    url = reverse("remove", args=["chats"])
    forms = client.post(url, {"action": "find", "word": "Ana"}).context["forms"]
    assert (forms.covered, forms.spellings) == ([("anas", 1)], [("ani", 1)])
    assert forms.containing == [("banane", 1)]
    client.post(url, {"action": "redact", "word": "Ana", "also": ["ani"]})
    assert Job.objects.get(kind=Job.Kind.REDACT).params == {"words": ["Ana", "ani"]}
