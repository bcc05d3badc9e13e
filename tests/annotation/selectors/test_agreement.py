import pytest
from pytest import approx

from annotation.selectors import agreement
from annotation.selectors.agreement import Tally
from engine import Example


def tally(*messages):
    found = Tally()
    for left, right in messages:
        left, right = Example.from_pairs(*left), Example.from_pairs(*right)
        found.add(left.tokens, left.units, right.units)
    return found


VALUE = (
    [("i", "ich"), ("gseh", "sehe"), ("di", "dich"), ("am", "am")],
    [("i", "ich"), ("gseh", "sehe"), ("di", "die"), ("am", "am")],
)
CUT = (
    [("i", "ich"), ("summer fäscht", "Sommerfest"), ("!", "!")],
    [("i", "ich"), ("summer", "Sommer"), ("fäscht", "Fest"), ("!", "!")],
)


def pi(observed, label_counts):
    expected = sum(count**2 for count in label_counts) / sum(label_counts) ** 2
    return approx((observed - expected) / (1 - expected))


def test_figures_match_a_computation_by_hand():
    found = tally(VALUE, CUT).agreement()
    # Labels: ich 4, kept 4, sehe 2, and once each dich, die, Sommer, Fest and the merge's halves.
    assert found["tokens"] == {"size": 8, "observed": 5 / 8, "pi": approx(118 / 214)}
    assert found["tokens"]["pi"] == pi(5 / 8, [4, 4, 2, 1, 1, 1, 1, 1, 1])
    assert found["changed"] == {"size": 6, "observed": 3 / 6, "pi": pi(3 / 6, [4, 2, *[1] * 6])}
    assert found["boundaries"] == {"size": 6, "observed": 5 / 6, "pi": approx(-1 / 11)}
    assert found["values"] == {"size": 6, "observed": 5 / 6, "pi": pi(5 / 6, [4, 4, 2, 1, 1])}


def test_a_token_counts_as_changed_if_only_one_changed_it():
    found = tally(([("a", "a"), ("b", "b")], [("a", "x"), ("b", "b")])).agreement()
    assert (found["changed"]["size"], found["changed"]["observed"]) == (1, 0)


def test_the_same_text_cut_differently_is_a_disagreement():
    found = tally(([("a b", "x y")], [("a", "x"), ("b", "y")])).agreement()
    assert found["tokens"]["observed"] == 0
    assert found["values"] == {"size": 0, "observed": None, "pi": None}


def test_there_is_no_coefficient_where_nothing_varies():
    same = [("a", "a"), ("b", "b")]
    assert tally((same, same)).agreement()["tokens"] == {"size": 2, "observed": 1, "pi": None}


@pytest.mark.parametrize("own_labels", [50, agreement.OWN_LABELS])
def test_a_large_vocabulary_hardly_moves_the_coefficient(monkeypatch, own_labels):
    monkeypatch.setattr(agreement, "OWN_LABELS", own_labels)
    size = 3 * own_labels
    left = [("w", f"a{n}") for n in range(size)]
    right = [("w", f"a{n}" if n % 3 else f"b{n}") for n in range(size)]
    exact = pi(2 / 3, [2] * (2 * own_labels) + [1] * (2 * own_labels)).expected
    assert tally((left, right)).agreement()["tokens"]["pi"] == approx(exact, abs=0.5 / own_labels)
