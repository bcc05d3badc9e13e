from hypothesis import given, settings
from hypothesis import strategies as st

from engine.alignment import MAX_CHUNK, align

words = st.text("abc ü", max_size=8)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(words, words), max_size=8))
def test_chunks_spell_the_target(pairs):
    for (source, target), chunks in zip(pairs, align(pairs), strict=True):
        if source and len(target) <= MAX_CHUNK:
            assert chunks is not None
        if chunks is not None:
            assert len(chunks) == len(source)
            assert "".join(chunks) == target
            assert max(map(len, chunks)) <= MAX_CHUNK


def test_other_pairs_settle_what_edit_distance_leaves_open():
    pairs = [("chind", "kind"), *((f"h{end}", f"k{end}") for end in "aeiou"), ("ca", "a")]
    assert align(pairs)[0] == ("", "k", "i", "n", "d")


def test_a_pair_too_unequal_or_too_long_is_left_out():
    assert align([("u", "und so weiter"), ("a" * 5000, "b" * 5000)]) == [None, None]
