"""The encodings of normalization that TEI corpora use, and what the export declares."""

from dataclasses import replace
from datetime import datetime

import pytest
from lxml import etree

from annotation.formats.messages import Pair, from_pairs, from_text
from annotation.formats.records import FormatError, Header
from tests.annotation.formats.cases import pairs, tei, written

ENCODINGS = {
    "tokens, with <c> for spaces and a gloss": (
        """<p><s>
        <choice> <orig><w>Iogre</w></orig>
          <reg><w>jogre</w><desc><gloss>apostol</gloss></desc></reg> </choice>
        <pc>,</pc> <c> </c> <w>on</w>
        </s></p>""",
        "Iogre, on",
        [("Iogre", "jogre"), (",", ","), ("on", "on")],
    ),
    "parts of words in running text": (
        """<p>Den 8<choice>
          <orig>“</orig><reg>ten</reg>
        </choice>, <del>ob</del> Blei⸗<lb/><fw>[1]</fw>
        stift<lb/><choice><abbr>ND</abbr><expan>Nord</expan></choice></p>""",
        "Den 8“, Blei⸗stift ND",
        [("Den", None), ("8“", "8ten"), (",", None), ("Blei⸗stift", None), ("ND", None)],
    ),
    "two choices in one word": (
        "<p><choice><orig>v</orig><reg>u</reg></choice>n<choice><reg>s</reg><orig>ſ</orig>"
        "</choice>er</p>",
        "vnſer",
        [("vnſer", "unser")],
    ),
    "norm, with markup inside the word": (
        """<ab><w norm="diu">
          <unclear>d</unclear>iu</w> <w norm="stet" join="right">ſtet</w>
        <pc norm="." join="left">.</pc></ab>""",
        "diu ſtet.",
        [("diu", "diu"), ("ſtet", "stet"), (".", ".")],
    ),
    "normalised in an utterance": (
        '<u><w normalised="haben wir">hèmmer</w><vocal><desc>eh</desc></vocal>'
        '<w normalised="ja">jò</w></u>',
        "hèmmer jò",
        [("hèmmer", "haben wir"), ("jò", "ja")],
    ),
    "orig as an attribute": ('<s><w orig="vnd">und</w></s>', "vnd", [("vnd", "und")]),
    "an untokenized post": (
        "<post><p>hoi\n  du</p><p>jo?<signed>Anna</signed></p></post>",
        "hoi du\njo?",
        [("hoi", None), ("du", None), ("jo", None), ("?", None)],
    ),
    "tokens without any normalization": (
        "<s><w>hoi</w> <w>du</w><pc>!</pc></s>",
        "hoi du!",
        [("hoi", None), ("du", None), ("!", None)],
    ),
}


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_encodings(opened, encoding):
    body, text, units = ENCODINGS[encoding]
    [message] = opened(tei(body), "a.xml")
    assert (message.text, pairs([message])) == (text, [units])


def test_text_that_is_all_in_xincludes_is_said_to_be(opened):
    include = '<include xmlns="http://www.w3.org/2001/XInclude" href="page.xml"/>'
    with pytest.raises(FormatError, match="XInclude"):
        list(opened(tei(include), "a.xml"))


def test_an_entity_never_opens_another_file(opened, tmp_path):
    (other := tmp_path / "other.txt").write_text("private")
    document = f'<!DOCTYPE TEI [<!ENTITY e SYSTEM "{other.as_uri()}">]>' + tei("<p>&e;</p>")
    with pytest.raises(FormatError, match="Line 2: An entity refers to another file"):
        list(opened(document, "a.xml"))


def test_an_entity_with_its_own_text_is_expanded(opened):
    document = '<!DOCTYPE TEI [<!ENTITY s "ſ">]>' + tei("<p>&s;o</p>")
    assert [message.text for message in opened(document, "a.xml")] == ["ſo"]


@pytest.mark.parametrize(
    ("document", "error"),
    [
        (tei("<p>a & b</p>"), "Line 2: The XML is not well-formed"),
        (tei("<hi>" * 300 + "</hi>" * 300), "nested deeper"),
        ('<svg xmlns="http://www.w3.org/2000/svg"/>', "not TEI"),
    ],
    ids=["ampersand", "depth", "root"],
)
def test_a_malformed_file_names_the_cause(opened, document, error):
    with pytest.raises(FormatError, match=error):
        list(opened(document, "a.xml"))


def test_the_markup_of_each_kind_of_unit():
    units = [Pair("viu", "viel", resp="Vreni"), Pair("jo", "jo"), Pair("!", "!"), Pair("da")]
    message = from_pairs(units, None, "viu jo! da", speaker="A", time=datetime(2024, 3, 9, 18, 4))
    assert (
        '<post who="#speaker1" when="2024-03-09T18:04:00"><choice><orig><w>viu</w></orig>'
        '<reg resp="#person1"><w>viel</w></reg></choice> <w join="right">jo</w><pc>!</pc> '
        '<w type="undecided">da</w></post>'
    ) in written("tei", [message]).decode()


def test_every_pointer_has_a_valid_distinct_target_without_a_header(opened):
    senders = ["Jürg", "Jörg", "+41 79 000 00 00", "🌸"]
    units = [Pair("viu", "viel", resp="Jürg"), Pair("jo", "jo", "", "3", True, 0.5)]
    content = written("tei", [from_pairs(units, None, speaker=sender) for sender in senders])
    tree = etree.fromstring(content)
    ids = tree.xpath("//@xml:id")
    assert len(ids) == len(set(ids)) == 6
    assert {pointer[1:] for pointer in tree.xpath("//@who | //@resp")} == set(ids)
    assert [message.speaker for message in opened(content, "a.xml")] == senders


def test_the_header_names_languages_and_guidelines():
    header = Header(title="a & b", language="de", guidelines="Keep <3\n\nas it is")
    tree = etree.fromstring(written("tei", [replace(from_text("a", 1), language="gsw")], header))
    assert tree.xpath("//@ident") == ["de", "gsw"]
    assert {"a & b", "Keep <3"} <= set(tree.xpath("//text()"))
