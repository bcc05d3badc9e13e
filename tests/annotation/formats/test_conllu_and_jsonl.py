"""CoNLL-U and JSON Lines as other programs write them."""

import json

import pytest

from annotation.formats.messages import Pair, from_pairs
from annotation.formats.records import FormatError
from tests.annotation.formats.cases import pairs, written


def token(number, form, misc="_"):
    return f"{number}\t{form}" + "\t_" * 7 + f"\t{misc}\t\n"


def test_normalizations_and_spaces_in_misc(opened):
    rows = [
        token(1, "pletes", "Normalized=pleteš|SpaceAfter=No"),
        token(2, "?"),
        token(3, "novo gradnje", "CorrectForm=novogradnje"),
        token(4, "nevem", "_ _"),
    ]
    [message] = opened("# sent_id = a.1\n" + "".join(rows), "a.txt")
    assert (message.text, message.metadata) == ("pletes? novo gradnje nevem", {"sent_id": "a.1"})
    assert pairs([message]) == [
        [("pletes", "pleteš"), ("?", "?"), ("novo gradnje", "novogradnje"), ("nevem", None)]
    ]


def test_a_treebank_gives_its_surface_tokens_and_no_gold(opened):
    rows = [
        token("1-2", "im"),
        token(1, "in"),
        token(2, "dem"),
        token("2.1", "x"),
        token(3, "Haus"),
    ]
    assert pairs(opened("".join(rows) * 2, "a.conllu")) == [[("im", None), ("Haus", None)]] * 2


def test_machine_output_is_never_written_as_normalized():
    message = from_pairs([Pair("viu", "viel", "", "m", True, 0.5)], None)
    assert b"Normalized=" not in written("conllu", [message])


def test_a_short_token_line_names_its_line(opened):
    with pytest.raises(FormatError, match="Line 2: A token line has 10 columns"):
        list(opened(token(1, "a") + "2\tb\n", "a.conllu"))


def test_every_object_has_the_promised_keys(opened):
    assert json.loads(written("jsonl", opened("hoi!", "a.txt"))) == {
        "text": "hoi!",
        "speaker": "",
        "time": None,
        "kind": "text",
        "units": [{"source": "hoi", "target": None}, {"source": "!", "target": None}],
    }


def test_text_alone_is_tokenized_and_other_keys_are_kept(opened):
    [message] = opened('{"Text": "hoi!", "likes": 3}\n', "a.txt")
    assert (message.tokens, message.metadata) == (["hoi", "!"], {"likes": "3"})


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ('{"text": "a",}', "not valid at column"),
        ('[{"text": "a"}]', "no array"),
        ('{"body": "a"}', 'needs "text"'),
        ('{"text": "\\ud83d"}', "surrogate"),
        ('{"text": "a b", "units": [{"source": "a", "target": "a"}]}', "do not spell"),
    ],
)
def test_a_malformed_object_names_its_line(opened, line, error):
    with pytest.raises(FormatError, match=f"Line 2: .*{error}"):
        list(opened(f'{{"text": "a"}}\n{line}\n', "a.jsonl"))
