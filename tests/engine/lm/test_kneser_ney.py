import gzip
import math
import random

import pytest

from engine.lm.arpa import escape
from engine.lm.kneser_ney import RESERVED, estimate
from engine.lm.model import LanguageModel


def random_sentences(count):
    chance = random.Random(1)
    words = [f"w{number}" for number in range(40)]
    weights = [1 / rank**1.5 for rank in range(1, 41)]
    return [chance.choices(words, weights, k=chance.randint(0, 9)) for _ in range(count)]


@pytest.mark.parametrize("order", [2, 3, 6])
@pytest.mark.parametrize("count", [1, 400])
def test_distributions_sum_to_one_as_kenlm_reads_them(order, count):
    sentences = random_sentences(count)
    model = LanguageModel.estimate(sentences, order)
    words = {word for sentence in sentences for word in sentence} | {"never seen"}
    for history in [[], ["never seen"], *sentences[:15], sentences[0][::-1]]:
        state = model.begin()
        for word in history:
            state = model.advance(state, word)[1]
        total = sum(math.exp(model.advance(state, word)[0]) for word in words)
        assert total + math.exp(model.end(state)) == pytest.approx(1, abs=1e-4)


def test_a_bigram_model_matches_the_formula():
    a, b = RESERVED, RESERVED + 1
    unigrams, bigrams = estimate([[a, b], [a, b], [b]], RESERVED + 2, 2)
    # Distinct predecessors: a 1, b 2, </s> 1. The discounts free 2 of these 4 for four symbols.
    lower_b = (2 - 1) / 4 + (2 / 4) / 4
    assert math.exp(unigrams.log_probability[b]) == pytest.approx(lower_b)
    (after_a,) = bigrams.log_probability[(bigrams.context == a) & (bigrams.symbol == b)]
    assert math.exp(after_a) == pytest.approx((2 - 1) / 2 + (1 / 2) * lower_b)


def test_awkward_tokens_stay_distinct_words():
    tokens = ["<s>", "</s>", "<unk>", "<UNK>", "a b", "a\tb", "\n", "\0", "", "\\;", "\ud800", "😀"]
    assert len(set(map(escape, tokens))) == len(tokens)
    model = LanguageModel.estimate([tokens], 3)
    assert all(escape(token) in model.kenlm for token in tokens)
    assert model.score(tokens) > model.score(tokens[::-1])


def test_a_model_of_nothing_still_scores():
    assert -99 < LanguageModel.estimate([], 3).score(["a"]) < 0


def test_only_plain_and_honest_arpa_reaches_kenlm():
    arpa = LanguageModel.estimate(random_sentences(5), 3).arpa
    for hostile in (gzip.compress(arpa), b"mmap lm", arpa.replace(b"ngram 2=", b"ngram 2=9999999")):
        with pytest.raises(ValueError, match="plain ARPA"):
            LanguageModel(hostile)
