import numpy as np
import pytest

from engine import Example
from engine.retraining.promotion import Trial
from engine.retraining.schedule import next_training
from engine.retraining.teaching import teaching_order


@pytest.mark.parametrize(
    ("trained", "due"), [(0, 100), (100, 350), (1000, 1300), (100_000, 130_000)]
)
def test_training_is_frequent_while_the_gold_is_small(trained, due):
    assert next_training(trained) == due


def test_a_trial_counts_only_what_both_models_were_scored_on():
    gold = {key: Example.from_pairs(("a", "b"), ("c", "d")) for key in (1, 2, 3)}
    trial = Trial.of(gold, new={1: 2, 2: 1, 9: 2}, live={2: 2, 3: 0, 9: 0})
    assert (trial, trial.passed) == (Trial(tokens=2, new=1, live=2), False)


def test_a_spelling_counts_only_for_the_first_passage_that_teaches_it():
    passages = {1: [0, 0], 2: [1, 1], 3: [1, 1], 4: [2, 3], 5: []}
    arrays = {key: np.array(words, dtype=np.int64) for key, words in passages.items()}
    assert teaching_order(arrays, known=[0], limit=9) == [2, 4]
    assert teaching_order(arrays, known=[0], limit=1) == [2]
    assert teaching_order({}, known=[], limit=9) == []
