"""Minimum error rate training (Och 2003): exact line searches over growing n-best lists."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

Features = tuple[float, ...]
# For each tuning item, its hypotheses from best to worst, each with its features and loss.
Lists = Sequence[Sequence[tuple[Features, float]]]

ITERATIONS = 5
RESTARTS = 2
SWEEPS = 5
_EPSILON = 1e-7


@dataclass(frozen=True, slots=True)
class Weight:
    """A feature's name, first weight and bounds. Equal bounds fix the weight."""

    name: str
    start: float
    low: float = 0.0
    high: float = 10.0


def tune(
    decode: Callable[[Features], Lists], weights: Sequence[Weight], iterations: int = ITERATIONS
) -> Features:
    """The weights under which `decode` had the lowest loss, the first weights included."""
    current = tuple(weight.start for weight in weights)
    pools: list[dict[Features, float]] = []
    losses: dict[Features, float] = {}
    for iteration in range(iterations + 1):
        lists = decode(current)
        losses[current] = sum(hypotheses[0][1] for hypotheses in lists)
        if iteration == iterations:
            break
        pools = pools or [{} for _ in lists]
        for pool, hypotheses in zip(pools, lists, strict=True):
            pool.update(hypotheses)
        current = optimize([list(pool.items()) for pool in pools], weights, current)
        if current in losses:
            break
    return min(losses, key=losses.__getitem__)


def optimize(lists: Lists, weights: Sequence[Weight], start: Features) -> Features:
    """Lower the summed loss of each list's best-scoring hypothesis, from `start` and around it."""
    lists = [hypotheses for hypotheses in lists if len({loss for _, loss in hypotheses}) > 1]
    if not lists:
        return start
    surface = _Surface(lists, weights)
    random = np.random.default_rng(1)
    origin = np.array(start)
    nearby = origin * random.uniform(0.5, 1.5, (RESTARTS, len(origin)))
    ends = [surface.descend(point, random) for point in (origin, *nearby.clip(*surface.bounds))]
    return tuple(min(ends, key=surface.loss).tolist())


class _Surface:
    """The loss as a function of the weights. Hypotheses lie in one array, list after list."""

    def __init__(self, lists: Lists, weights: Sequence[Weight]) -> None:
        self.features = np.array([features for hypotheses in lists for features, _ in hypotheses])
        self.losses = np.array([loss for hypotheses in lists for _, loss in hypotheses])
        self.sizes = np.array([len(hypotheses) for hypotheses in lists])
        self.bounds = np.array([[w.low for w in weights], [w.high for w in weights]])

    def loss(self, point: np.ndarray) -> float:
        return float(self.losses[_lowest(-(self.features @ point), self.sizes)].sum())

    def descend(self, point: np.ndarray, random: np.random.Generator) -> np.ndarray:
        loss = self.loss(point)
        for _ in range(SWEEPS):
            before = loss
            for direction in self._directions(random):
                moved = (point + self._best_step(point, direction) * direction).clip(*self.bounds)
                if (moved_loss := self.loss(moved)) < loss - _EPSILON:
                    point, loss = moved, moved_loss
            if loss == before:
                break
        return point

    def _directions(self, random: np.random.Generator) -> Iterator[np.ndarray]:
        """Each free axis, and as many random directions, which get out of diagonal valleys."""
        axes = np.eye(self.bounds.shape[1])[self.bounds[0] < self.bounds[1]]
        yield from random.permutation(axes)
        if len(axes) > 1:
            yield from random.normal(size=(len(axes), len(axes))) @ axes

    def _best_step(self, point: np.ndarray, direction: np.ndarray) -> float:
        """The middle of the stretch of this line, within the bounds, with the lowest loss."""
        moving = direction != 0
        limits = (self.bounds[:, moving] - point[moving]) / direction[moving]
        first, last = limits.min(axis=0).max(), limits.max(axis=0).min()
        if last - first < _EPSILON:
            return 0.0
        steps, changes = self._breakpoints(point + first * direction, direction, last - first)
        order = steps.argsort()
        edges = np.concatenate([[0], steps[order], [last - first]])
        levels = np.concatenate([[0], changes[order].cumsum()])
        levels[np.diff(edges) < _EPSILON / 2] = np.inf
        best = levels.argmin()
        return float(first + (edges[best] + edges[best + 1]) / 2)

    def _breakpoints(
        self, point: np.ndarray, direction: np.ndarray, length: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """Where some list's winner changes the loss along the line, and by how much.

        Each hypothesis is a straight line. Every round moves all lists on to the line that
        overtakes their winner first, and drops the lines that never will.
        """
        heights, slopes = self.features @ point, self.features @ direction
        lines, sizes = np.arange(len(heights)), self.sizes
        winners = _lowest(-heights, sizes)
        steps, changes = [np.empty(0)], [np.empty(0)]
        while len(lines):
            owner = np.repeat(np.arange(len(sizes)), sizes)
            rival = winners[owner]
            gain, lead = slopes[lines] - slopes[rival], heights[rival] - heights[lines]
            overtakes = (gain > _EPSILON) & (lead < gain * length)
            lines, crossings = lines[overtakes], lead[overtakes] / gain[overtakes]
            alive, sizes = np.unique(owner[overtakes], return_counts=True)
            earliest = _lowest(crossings, sizes)
            change = self.losses[lines[earliest]] - self.losses[winners[alive]]
            steps.append(crossings[earliest][change != 0])
            changes.append(change[change != 0])
            winners = lines[earliest]
        return np.concatenate(steps), np.concatenate(changes)


def _lowest(values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The index of the first lowest value in each of the consecutive runs of `sizes` values."""
    starts = sizes.cumsum() - sizes
    hits = np.flatnonzero(values == np.repeat(np.minimum.reduceat(values, starts), sizes))
    return hits[np.searchsorted(hits, starts)]
