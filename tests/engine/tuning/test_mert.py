import numpy as np
import pytest

from engine.tuning.calibration import Calibration, calibrate
from engine.tuning.mert import Weight, optimize, tune

WEIGHTS = [Weight("fixed", 1, 1, 1), Weight("free", 0)]


def needs(above=None, below=None):
    """A list whose right hypothesis wins only if the free weight is above or below a value."""
    if above is not None:
        return [((0, 0), 1), ((-above, 1), 0)]
    return [((0, 0), 0), ((-below, 1), 1)]


def test_the_known_optimum_lies_beyond_a_local_one():
    lists = [needs(above=1), needs(below=2), needs(above=6), needs(above=7), needs(below=7.5)]
    assert optimize(lists, WEIGHTS, (1, 0)) == pytest.approx((1, 7.25))


def test_weights_stay_within_their_bounds():
    assert optimize([needs(below=-1), needs(above=11)], WEIGHTS, (1, 0)) == (1, 0)


def test_hidden_weights_are_recovered_from_short_lists():
    random = np.random.default_rng(0)
    hidden = np.array([1, 2.5, -1.5])
    items = random.normal(size=(300, 12, 3))

    def decode(weights):
        return [
            [
                (tuple(item[index]), float(index != (item @ hidden).argmax()))
                for index in (-item @ weights).argsort()[:3]
            ]
            for item in items
        ]

    found = tune(decode, [*WEIGHTS, Weight("signed", 0, low=-10)], iterations=10)
    assert found == pytest.approx(hidden, abs=0.15)


def test_calibration_recovers_the_distribution_that_made_the_gold():
    random = np.random.default_rng(0)
    truth = Calibration(sharpness=1.5, none=-4, none_per_score=-0.4)
    cases = []
    for scores in -np.sort(random.uniform(0, 2, (4000, 3))) - random.uniform(0, 12, (4000, 1)):
        shares = truth.probabilities(scores)
        rank = random.choice(4, p=[*shares, 1 - sum(shares)])
        cases.append((scores, None if rank == 3 else rank))
    scores = [-5, -6, -7]
    expected = truth.probabilities(scores)
    assert calibrate(cases).probabilities(scores) == pytest.approx(expected, abs=0.02)
