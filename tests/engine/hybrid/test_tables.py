import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.alignment import align
from engine.hybrid.edits import Alphabet, Edits
from engine.hybrid.hashing import Table, hash_strings, lengths_of, powers
from engine.hybrid.joint import ORDER, JointModel
from engine.hybrid.neighbours import Neighbours
from engine.lm.model import LanguageModel

quick = settings(derandomize=True, max_examples=50, deadline=None)


@quick
@given(st.text(), st.text())
def test_a_hash_can_be_extended(first, second):
    a, b, both = hash_strings([first, second, first + second])[:, None]
    assert a * powers(lengths_of([second])) + b == both


@quick
@given(st.lists(st.text("ab😀", max_size=3)), st.lists(st.text("ab😀", max_size=3)))
def test_a_table_counts_like_a_list(words, queries):
    table = Table.counting(hash_strings(words))
    assert table[hash_strings(queries)].tolist() == [words.count(query) for query in queries]


def test_neighbours_are_one_edit_of_the_skeleton_away():
    index = Neighbours(["und", "ziemlich", "grüssen", "hund", "mund"])
    queries = ["zimmlich", "GRUSSENNN", "rund", "xylophon"]
    assert index.nearest(queries, 2) == [["ziemlich"], ["grüssen"], ["und", "hund"], []]
    assert Neighbours([]).nearest(["a"], 2) == [[]]


def test_the_joint_model_ranks_paths_as_kenlm_does():
    pairs = [("chind", "kind"), ("ich", "ich"), ("chunnt", "kommt"), ("dich", "dich")]
    spellings = [(source, chunks) for (source, _), chunks in zip(pairs, align(pairs), strict=True)]
    alphabet = Alphabet.of(spellings, "")
    edits = Edits(alphabet, spellings)
    joint = JointModel(alphabet, edits, spellings)
    copies = [(character, (character,)) for character in alphabet.characters]
    sentences = [list(map(str.__add__, *spelling)) for spelling in [*spellings, *copies]]
    reference = LanguageModel.estimate(sentences, ORDER)

    for source, chunks in [*spellings, ("dichind", (*"di", *spellings[0][1]))]:
        state, total = np.array([joint.start]), 0.0
        for character, chunk in zip(source, chunks, strict=True):
            scores, states = joint.step(state, np.array(alphabet.number(character)))
            option = edits.option[character, chunk]
            state, total = states[:, option], total + scores[0, option]
        total += joint.end(state)[0]
        # The two spread the last backoff over different numbers of symbols.
        expected = reference.score(map(str.__add__, source, chunks))
        assert total == pytest.approx(expected, abs=math.log(1.5) * len(source) / 2)
