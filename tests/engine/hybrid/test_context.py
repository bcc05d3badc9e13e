"""The cloze network, and what it is told about words."""

import random

import numpy as np
import pytest

from engine.hybrid import clues
from engine.hybrid.cloze import judge, train_cloze
from engine.hybrid.clues import Clues
from engine.hybrid.hashing import hash_strings
from engine.hybrid.inflections import inflections, last_letters
from engine.hybrid.lexicon import Lexicon
from engine.hybrid.readings import Readings
from engine.hybrid.shortlists import Shortlist
from engine.neural.training import one_thread

ARTICLES = ("der", "die")
NOUNS = ("tisch", "lampe")
ADJECTIVES = ("alte", "neue", "gute", "kleine", "rote")


def told(messages):
    def shortlist(word):
        targets = ARTICLES if word == "de" else (word,)
        return Shortlist(word, targets, np.full(len(targets), 4, np.float32), None, False)

    listed = [[shortlist(word) for word in message] for message in messages]
    return Clues.of(Readings(listed), Lexicon.build("", {}))


@pytest.fixture(scope="module")
def network():
    chance, messages, right = random.Random(0), [], []
    for _ in range(1000):
        gender, between = chance.randrange(2), chance.choices(ADJECTIVES, k=chance.randint(0, 3))
        messages.append(["de", *between, NOUNS[gender]])
        right += [gender == 0, gender == 1] + [True] * (len(between) + 1)
    with one_thread():
        return train_cloze(told(messages), np.array(right), 0, lambda done: None)


@pytest.mark.parametrize("gender", [0, 1])
def test_agreement_is_learned_beyond_the_reach_of_a_trigram(network, gender):
    judged = judge([network], told([["de", "alte", "rote", "gute", NOUNS[gender]]]))
    assert judged[:, :2].argmax(1).tolist() == [gender, gender]


def test_a_message_is_judged_the_same_in_any_company(network):
    message = ["de", "neue", "lampe"]
    among = judge([network], told([["tisch"], message, [], ["de", *ADJECTIVES, "tisch"]]))
    assert among[:, 1:5] == pytest.approx(judge([network], told([message])), abs=1e-4)


def test_batches_hold_every_candidate_once_and_a_long_message_in_pieces():
    given = told([["de"] * (2 * clues.MAX_UNITS + 1), ["lampe"], ["de", "tisch"]])
    batches = list(clues.batches(given, 100, np.random.default_rng(0)))
    assert sorted(np.concatenate([b.candidates for b in batches])) == list(range(len(given.prior)))
    assert max(batch.lengths.max() for batch in batches) == clues.MAX_UNITS


def test_words_that_inflect_alike_get_one_inflection():
    paradigms = {
        "lampe": ["lampe", "lampen"],
        "rose": ["rose", "rosen"],
        "auge": ["auge", "augen", "auges"],
    }
    lemmas = [lemma for lemma, forms in paradigms.items() for _ in forms]
    forms = [form for forms in paradigms.values() for form in forms]
    values = inflections(hash_strings(lemmas), last_letters(forms), last_letters(lemmas))
    found = dict(zip(forms, values, strict=True))
    assert found["lampe"] == found["lampen"] == found["rose"] != found["auge"]
