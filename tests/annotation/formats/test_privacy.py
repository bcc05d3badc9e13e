"""Pseudonymization, redaction and the corpus variants: everything that rewrites a message."""

import pytest

from annotation.formats.messages import Pair, from_pairs, from_text
from annotation.formats.privacy import redact, redact_text
from annotation.formats.variants import apply_variants
from engine.core.tokenizer import is_protected, tokenize
from tests.annotation.formats.cases import CHAT, TSV, pairs, written


def test_a_chat_is_pseudonymized_by_default(opened):
    reading = opened(CHAT, "WhatsApp Chat mit Jürg Müller.txt")
    assert reading.pseudonymized and reading.title == "WhatsApp chat from 19.03.24"
    assert [(message.speaker, message.text) for message in reading] == [
        ("", "systemQmsg"),
        ("spk1", "hoi [FirstName]\nzwöiti Ziile"),
        ("spk2", "mediaQremoved"),
        ("spk2", "gaht´s… [FirstName]?"),
    ]


def test_other_files_are_not(opened):
    assert not opened(TSV).pseudonymized


def test_speaker_ids_can_continue_from_another_chat(opened):
    assert {m.speaker for m in opened(CHAT, "a.txt", first_speaker=8)} == {"", "spk8", "spk9"}


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("JÜRG, ju\u0308rg, Juerg, jurg", ", ".join(["[FirstName]"] * 4)),
        ("Jürgs Jürggg d'Müller [Jürg]", "[FirstName] [FirstName] d'[LastName] [[FirstName]]"),
        ("@jürg_müller #teamJürg", "@[FirstName]_[LastName] #team[FirstName]"),
        ("example.org/juergmueller", "example.org/[LastName]"),
        ("Jürgen und de Müllerei", "Jürgen und de Müllerei"),
        ("an j.m+x@example.org.", "an [Email]."),
        ("+41 79 000 00 00 / 079/000.00.00", "+NN NN NNN NN NN / NNN/NNN.NN.NN"),
        ("06.12.34.56.78 oder (555) 010-99", "NN.NN.NN.NN.NN oder (NNN) NNN-NN"),
        ("8004 Züri, 12 Stutz, 18:30, 19.03.2024", "NNNN Züri, 12 Stutz, 18:30, 19.03.NNNN"),
        ("vo 18.00-19.30", "vo 18.00-19.30"),
    ],
)
def test_what_is_replaced(opened, text, hidden):
    [message] = opened(f"19.03.24, 18:04 - Jürg Müller: {text}\n", "a.txt")
    assert message.text == hidden
    assert len(message.spans) == len(tokenize(text))


def test_a_table_is_pseudonymized_on_request_with_its_title_and_samples(opened):
    reading = opened("sender,text,to\nAnna,hoi,Beat\nBeat,jo,Anna\n", "Anna.csv", pseudonymize=True)
    shown = repr((reading.title, reading.columns, list(reading)))
    assert "Anna" not in shown and "Beat" not in shown


@pytest.mark.parametrize("format", ["tsv", "tei", "jsonl", "conllu"])
def test_no_name_reaches_an_export(opened, format):
    content = written(format, opened(CHAT, "a.txt")).decode()
    assert not any(name in content for name in ("Jürg", "Müller", "Anna", "Vreni"))


def test_redaction_reaches_every_field_and_keeps_the_units():
    units = [Pair("em ruedi", "dem Ruedi"), Pair("Ruedis", "Rudolfs"), Pair("Velo", "Fahrrad")]
    fields = {"speaker": "Ruedi M", "document": "Ruedi", "metadata": {"to": "RUEDI"}}
    hidden = redact(from_pairs(units, None, **fields), "Ruedi")
    assert pairs([hidden]) == [
        [("em [Redacted]", "dem [Redacted]"), ("[Redacted]", "[Redacted]"), ("Velo", "Fahrrad")]
    ]
    assert "ruedi" not in repr(hidden).lower()
    assert redact(hidden, "Ruedi") == hidden


def test_a_phrase_is_redacted_token_by_token():
    hidden = redact(from_text("am See  12, nöd am See", None), "see 12")
    assert hidden.tokens == ["am", "[Redacted]", "[Redacted]", ",", "nöd", "am", "See"]
    assert redact_text("a@example.org!", "A@example.org") == "[Redacted]!"


@pytest.mark.parametrize("emoji", ["😃", "❤️", "👩‍👩‍👧", "👍🏽", "🇨🇭", "1️⃣", "\U0001fae8"])
def test_an_emoji_name_is_one_protected_token_and_turns_back(emoji):
    message = from_pairs([Pair("jo", "ja"), Pair(emoji, emoji)], None)
    [named] = apply_variants([message], emoji="names")
    name = named.tokens[1]
    assert name.isascii() and is_protected(name) and tokenize(name) == [name]
    assert named.units[1].target == name
    assert list(apply_variants([named], emoji="symbols")) == [message]


def test_wus_names_become_symbols_on_import(opened):
    [message] = opened("emojiQsmilingFaceWithOpenMouthemojiQunheardOf", "a.txt", emoji="symbols")
    assert message.tokens == ["😃", "emojiQunheardOf"]


def test_dropped_links_take_their_units_along(opened):
    link = "https://example.org"
    rows = f"lueg\tschau\n{link}\t{link}\nda {link}\thier {link}\n\n{link}\t{link}\n"
    [message] = opened(rows, drop_links=True)
    assert (message.text, pairs([message])) == ("lueg da", [[("lueg", "schau"), ("da", "hier")]])
