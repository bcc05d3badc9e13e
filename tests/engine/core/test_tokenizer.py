"""The tokenizer's known answers, and that it never alters a character."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.tokenizer import is_link, is_protected, token_spans, tokenize


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("hoi, wie gahts?!", "hoi , wie gahts ?!"),
        ("👩‍👩‍👧hämmers👍🏽👍🏽❤️", "👩‍👩‍👧 hämmers 👍🏽 👍🏽 ❤️"),
        ("🇨🇭🇸🇮1️⃣#️⃣", "🇨🇭 🇸🇮 1️⃣ #️⃣"),
        ("super:-)) jaa=) -.- <3<3 ^^ xDD :'(", "super :-)) jaa =) -.- <3 <3 ^^ xDD :'("),
        ("Achtung:Pause", "Achtung : Pause"),
        ("(https://example.org/a_(b)?x=1).", "( https://example.org/a_(b)?x=1 ) ."),
        ("www.example.org😀 example.ch/a, guet.de", "www.example.org 😀 example.ch/a , guet . de"),
        ("an a.b@example.org. @ana #tag", "an a.b@example.org . @ana #tag"),
        ("gaht´s s' Huus 's isch d’Anna", "gaht´s s' Huus 's isch d’Anna"),
        ("er seit 'hoi zäme' und s' gaht", "er seit ' hoi zäme ' und s' gaht"),
        ("18:30 1'000.50 1.5l, z.B. 3.", "18:30 1'000.50 1.5l , z.B. 3 ."),
        ("[LastName], NNN", "[LastName] , NNN"),
        ("joemojiQredHeartemojiQsunmediaQremoved", "jo emojiQredHeart emojiQsun mediaQremoved"),
        (
            "E-Mail Blei⸗stift muͦzic mu\u0308ed a\ue8bfb",
            "E-Mail Blei⸗stift muͦzic mu\u0308ed a\ue8bfb",
        ),
        ("a\u00a0b\x0cc\u2028d\x00", "a b c d \x00"),
    ],
)
def test_known_answers(text, tokens):
    assert tokenize(text) == tokens.split(" ")


@pytest.mark.parametrize(
    "token",
    ["👩‍👩‍👧", "1️⃣", ":-)", ":d", "xD", "<3", "...", "@ana", "#tag", "[LastName]", "NNN", "NN",
     "https://example.org", "a@example.org", "emojiQsunemojiQsun", "systemQspk53"],
)  # fmt: skip
def test_protected(token):
    assert is_protected(token)


@pytest.mark.parametrize("token", ["", "hoi", "N", "Quark", "2", "gaht's", "z.B.", "hoi😀", "<s>"])
def test_not_protected(token):
    assert not is_protected(token)


def test_links_are_told_from_addresses():
    assert is_link("https://example.org/@ana") and is_link("example.ch")
    assert not is_link("example.ch@example.org") and not is_link("z.B.")


PIECES = [*"aäQxDN1 \n.:;-_'’@#[]()<3/^*\u200d\ufe0f\u0308\u20e3😀🇨", "emojiQ", "http://", ".ch"]


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_tokens_and_gaps_rebuild_the_text(text):
    done = 0
    for start, end in token_spans(text):
        assert done <= start < end
        assert not text[done:start].strip()
        assert text[start:end].split() == [text[start:end]]
        done = end
    assert not text[done:].strip()


@pytest.mark.parametrize("piece", ["a", "a.", "a-", "a'", "a@", "🇨", "😀\u200d", "-.", "www.("])
def test_the_longest_message_without_a_space_is_cut_whole(piece):
    text = piece * (100_000 // len(piece))
    assert "".join(tokenize(text)) == text
