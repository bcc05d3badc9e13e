import itertools
import random

import pytest
import sacrebleu

from engine.core.units import Example
from engine.evaluation.counts import count
from engine.evaluation.scores import LABELS, score
from engine.evaluation.significance import estimates, p_values

GOLD = Example.from_pairs(("hani", "habe ich"), ("ü ber", "über"), ("das", "das"), ("äh", ""))


def units(*pairs):
    return Example.from_pairs(*pairs).units


def words(text):
    return Example.from_pairs(*((word, word) for word in text.split()))


@pytest.mark.parametrize(
    ("predicted", "expected"),
    [
        (
            GOLD.units,
            {"accuracy": 100, "error_reduction": 100, "f1": 100, "bleu": 100, "merge_recall": 100},
        ),
        (
            words("hani ü ber das äh").units,
            {"accuracy": 20, "unit_accuracy": 25, "error_reduction": 0, "leave_as_is": 20},
        ),
        (
            units(("hani", "habe ich"), ("ü", "über"), ("ber", ""), ("das", "dass"), ("äh", "äh")),
            {
                "accuracy": 60,
                "unit_accuracy": 50,
                "error_reduction": 50,
                "unit_error_reduction": 100 / 3,
                "precision": 75,
                "recall": 75,
                "merge_recall": 0,
                "character_error_rate": 100 * 4 / 17,
            },
        ),
        (
            units(("hani", "hani"), ("ü ber", "übel"), ("das äh", "dasäh")),
            {"accuracy": 0, "error_reduction": -25, "merge_precision": 50, "merge_recall": 100},
        ),
    ],
)
def test_known_answers(predicted, expected):
    result = score([GOLD], [predicted])
    assert {name: result[name] for name in expected} == pytest.approx(expected)


def test_character_error_rate_is_the_mean_over_messages():
    gold = [words("sitting"), words("ab")]
    result = score(gold, [units(("sitting", "kitten")), units(("ab", "ab"))])
    assert result["character_error_rate"] == pytest.approx(100 * (3 / 7 + 0) / 2)


@pytest.mark.parametrize("longest", [2, 12])
@pytest.mark.parametrize("targets", [["a", "", ""], ["b", "c d", "a a a"]])
def test_bleu_agrees_with_sacrebleu(longest, targets):
    rng = random.Random(1)
    texts = [" ".join(rng.choices("abcd", k=rng.randint(1, longest))) for _ in range(80)]
    outputs = [
        [(word, word if rng.random() < 0.8 else rng.choice(targets)) for word in text.split()]
        for text in texts
    ]
    metric = sacrebleu.BLEU(tokenize="none", smooth_method="none", effective_order=True)
    expected = metric.corpus_score([" ".join(t for _, t in pairs) for pairs in outputs], [texts])
    result = score([words(text) for text in texts], [units(*pairs) for pairs in outputs])
    assert result["bleu"] == pytest.approx(expected.score)


def test_nothing_to_score_gives_zeros():
    assert score([], []) == dict.fromkeys([*LABELS, "messages", "tokens", "units"], 0)


def test_a_prediction_of_other_text_is_refused():
    with pytest.raises(ValueError, match="1 messages, the prediction 0"):
        score([GOLD], [])
    with pytest.raises(ValueError, match="Message 1 has 5 tokens in the gold and 1 in"):
        score([GOLD], [units(("hani", "hani"))])


def marked(marks):
    """The counts of one-word messages, right where the mark is 1."""
    return count([words("a")] * len(marks), [units(("a", "a" if m else "b")) for m in marks])


def test_the_interval_matches_the_binomial_one():
    estimate = estimates(marked([1] * 320 + [0] * 80))["accuracy"]
    assert estimate == pytest.approx({"value": 80, "low": 76.1, "high": 83.9}, abs=0.5)


@pytest.mark.parametrize(("wins", "losses"), [(0, 0), (3, 3), (8, 2), (4, 7), (10, 0)])
def test_randomization_matches_the_exact_sign_test(wins, losses):
    swaps = list(itertools.product((1, -1), repeat=wins + losses))
    exact = sum(abs(sum(swap)) >= abs(wins - losses) for swap in swaps) / len(swaps)
    a = marked([1] * wins + [0] * losses + [1, 0])
    b = marked([0] * wins + [1] * losses + [1, 0])
    result = p_values(a, b, rounds=5000)
    assert result["accuracy"] == pytest.approx(exact, abs=0.015)
    assert result["character_error_rate"] == result["accuracy"] > 0
