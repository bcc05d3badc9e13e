import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from annotation.errors import Refusal
from annotation.services import standard_texts
from annotation.services.standard_texts import add_text

TEXT = "Die Bäume sind schön grün.\r\n\r\nWir grüßen die Gäste.\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_text_is_stored_alike_however_it_was_saved(corpus, encoding):
    text = add_text(corpus, ContentFile(TEXT.encode(encoding), "text.txt"))
    content = default_storage.open(text.file).read().decode()
    assert content == "Die Bäume sind schön grün.\nWir grüßen die Gäste."
    assert (text.lines, text.words) == (2, 9)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"PK\3\4 a Word file", "not plain text"),
        (TEXT.encode(), "already there"),
        (b"wort\n" * 300_000, "limit of 1 MB"),
    ],
    ids=["empty", "word", "twice", "large"],
)
def test_a_refusal_names_its_cause(corpus, monkeypatch, content, cause):
    monkeypatch.setattr(standard_texts, "MAX_MEGABYTES", 1)
    add_text(corpus, ContentFile(TEXT.encode(), "first.txt"))
    with pytest.raises(Refusal, match=cause):
        add_text(corpus, ContentFile(content, "second.txt"))
    assert corpus.standard_texts.count() == 1
