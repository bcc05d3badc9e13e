"""Described candidates as a ranker reads them, and arithmetic within their groups."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np
import torch


@dataclass(frozen=True, slots=True)
class Rows:
    """Candidates, a row each, in consecutive groups that compete; no group is empty."""

    sizes: np.ndarray
    prior: np.ndarray
    """The score to which the network adds; it decides while there is little to learn from."""
    dense: np.ndarray

    @classmethod
    def of(cls, sizes: np.ndarray, prior: np.ndarray, dense: Sequence[np.ndarray]) -> Self:
        """Build from columns of features, or blocks of such columns."""
        features = np.vstack([feature.T for feature in dense], dtype=np.float32, casting="unsafe")
        halved = torch.from_numpy(features).clamp_(-99, 99).half().T.contiguous().numpy()
        return cls(sizes, prior.astype(np.float32), halved)

    @classmethod
    def joined(cls, parts: Sequence["Rows"]) -> Self:
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        return softmax(scores, self.sizes)


def softmax(scores: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Within each group, beside a "none of these" that scores 0."""
    weights = np.exp(scores.astype(np.float64).clip(-60, 60))
    return weights / (1 + group_sum(weights, sizes))


def group_sum(values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """For each row, the sum over its group."""
    return np.repeat(np.add.reduceat(values, sizes.cumsum() - sizes), sizes)


def behind_best(values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """For each row, its value less the highest in its group."""
    return values - np.repeat(np.maximum.reduceat(values, sizes.cumsum() - sizes), sizes)


def best_first(values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The order that sorts each group by falling value."""
    return np.lexsort((-values, np.repeat(np.arange(len(sizes)), sizes)))
