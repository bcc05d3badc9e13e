import itertools
from operator import mul

import pytest
import torch

from engine import Example
from engine.ed import ensemble
from engine.ed.ensemble import Ensemble
from engine.ed.network import Alphabet, Network
from engine.ed.scorers import gold_scorers
from engine.ed.synchronized import Step, decode
from engine.neural.training import seeded

ALPHABET = Alphabet("ab")
LONGEST = 5
SOURCES = ["ab", "ba", "b"]


@pytest.fixture
def members(monkeypatch):
    monkeypatch.setattr(ensemble, "length_limit", lambda source: LONGEST)
    with seeded(1):
        return [Network(len(ALPHABET.symbols), embedding=4, hidden=6).eval() for _ in range(2)]


def network_score(members, source, target):
    sources, symbols = (torch.tensor([ALPHABET.encode(text)]) for text in (source, target))
    predictions = [member(sources, symbols[:, :-1]) for member in members]
    return sum(p.gather(2, symbols[:, 1:, None]).sum().item() for p in predictions)


def exhaustive(members, scorers, weights, source):
    spellings = (itertools.product("ab ", repeat=length) for length in range(LONGEST + 1))
    targets = {" ".join("".join(s).split()) for s in itertools.chain(*spellings)}
    scores = {}
    for target in targets:
        fluency = (scorer(tuple(target.split(" ")), True) for scorer in scorers)
        features = (network_score(members, source, target), *fluency)
        scores[target] = sum(map(mul, features, weights))
    return scores


def test_a_wide_beam_equals_exhaustive_search(members):
    scorers = gold_scorers([Example.from_pairs(("x", "a b"), ("x", "ab a"), ("x", "a b"))])
    weights = (1, 0.8, 0.3)
    results = decode(SOURCES, Ensemble(ALPHABET, members, beam=500), scorers, weights, beam=500)
    for source, hypotheses in zip(SOURCES, results, strict=True):
        expected = exhaustive(members, scorers, weights, source)
        found = {" ".join(hypothesis.words): hypothesis.score for hypothesis in hypotheses}
        assert found == pytest.approx(expected, abs=1e-3)
        assert next(iter(found)) == max(expected, key=expected.get)


def test_a_narrow_beam_does_not_depend_on_its_batch(members):
    requests = [("ab", ()), ("ba", ("a",)), ("bb", ("a", "b")), ("b", ())]
    together = Ensemble(ALPHABET, members)(requests)
    for request, steps in zip(requests, together, strict=True):
        [alone] = Ensemble(ALPHABET, members)([request])
        assert [step[:2] for step in steps] == [step[:2] for step in alone]


def test_the_word_model_changes_an_output_of_several_words():
    steps = {
        (): [Step("habe", False, -0.1), Step("haben", False, -2.0)],
        ("habe",): [Step("wir", True, -0.5), Step("ich", True, -0.9)],
        ("haben",): [Step("wir", True, -0.5)],
    }

    def propose(requests):
        return [steps[words] for _, words in requests]

    gold = [Example.from_pairs(("hani", "habe ich"), ("hämer", "haben wir"), ("mer", "wir"))] * 3
    words, _ = gold_scorers(gold)
    assert decode(["hani"], propose, [words], (1, 0))[0][0].words == ("habe", "wir")
    assert decode(["hani"], propose, [words], (1, 1))[0][0].words == ("habe", "ich")
