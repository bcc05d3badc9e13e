import numpy as np
import pytest

from engine.folds import FOLDS
from engine.hybrid.decisions import RECIPE
from engine.hybrid.ranker import Lesson, Ranker, calibrate
from engine.hybrid.rows import Rows


def test_a_ranker_that_is_too_sure_is_brought_down_to_how_often_it_is_right():
    groups = 200
    rows = Rows.of(np.ones(groups, int), np.full(groups, 4.0), [np.zeros(groups)])
    lesson = Lesson(rows, np.arange(groups) % 10 < 7, np.ones(groups, bool))
    ranker = Ranker(1, RECIPE).eval()
    assert rows.probabilities(ranker.scores(rows)).min() > 0.98
    calibrate(ranker, [lesson] * FOLDS)
    assert rows.probabilities(ranker.scores(rows)) == pytest.approx(0.7, abs=0.02)
