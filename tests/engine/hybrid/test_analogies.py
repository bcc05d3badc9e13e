import pytest

from engine.alignment import align
from engine.hybrid.analogies import Analogies

PAIRS = [("fysika", "physika"), ("lipimu", "lipemu"), ("abcd", "abxd"), ("zcde", "zcye")]


@pytest.mark.parametrize(
    ("word", "forms"),
    [
        ("fysiko", {"physiko"}),
        ("dobrimu", {"dobremu"}),
        ("fysnimu", {"physnemu"}),
        ("abcde", {"abxde", "abcye"}),
        ("quux", {"quux"}),
    ],
)
def test_a_word_is_rewritten_like_those_that_begin_and_end_like_it(word, forms):
    spellings = [(pair[0], chunks) for pair, chunks in zip(PAIRS, align(PAIRS), strict=True)]
    assert Analogies(spellings).of(word).forms(word) == forms


def test_no_gold_changes_nothing():
    assert Analogies([]).of("wort").forms("wort") == {"wort"}
