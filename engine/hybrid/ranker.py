"""A small network that turns groups of described candidates into calibrated probabilities."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import safetensors.torch
import torch
from torch import Tensor, nn

from engine.folds import FOLDS
from engine.hybrid.hashing import spans
from engine.hybrid.rows import Rows
from engine.neural.training import Dropout, Schedule, seeded, train_network
from engine.neural.weights import load_weights
from engine.training import Tick

ENOUGH_GROUPS = 420_000
"""Large gold gets fewer epochs: as many as show the ranker so many groups, but at least 3."""
HALF_TRUST = 300
"""After so few groups, only half of the network's correction to the prior counts."""
CALIBRATION_DOUBT = (10.0, 1.0)
"""What it costs, in nats, to move the scores' factor and their shift by 1."""
_BLOCK = 1024


@dataclass(frozen=True, slots=True)
class Lesson:
    """One fold's rows, with how often each row was right and how often each group was asked."""

    rows: Rows
    right: np.ndarray
    asked: np.ndarray


@dataclass(frozen=True, slots=True)
class Recipe:
    layers: tuple[int, int]
    epochs: int
    batch: int
    peak_rate: float
    weight_decay: float = 0.05
    dropout: float = 0.1
    min_steps: int = 100


class Ranker(nn.Module):
    """`FOLDS` two-layer networks side by side. Member k never learns from fold k, so it can judge
    that fold honestly; new text gets the mean of all.
    """

    def __init__(self, features: int, recipe: Recipe) -> None:
        super().__init__()
        first, second = recipe.layers
        self.recipe = recipe
        self.mean = nn.Buffer(torch.zeros(features))
        self.scale = nn.Buffer(torch.ones(features))
        self.trust = nn.Buffer(torch.ones(()))
        self.calibration = nn.Buffer(torch.tensor([1.0, 0.0]))
        self.first = nn.Parameter(torch.randn(FOLDS, features, first) / features**0.5)
        self.first_bias = nn.Parameter(torch.zeros(FOLDS, 1, first))
        self.second = nn.Parameter(torch.randn(FOLDS, first, second) / first**0.5)
        self.second_bias = nn.Parameter(torch.zeros(FOLDS, 1, second))
        self.output = nn.Parameter(torch.zeros(FOLDS, second, 1))
        self.linear = nn.Parameter(torch.zeros(features, FOLDS))
        self.dropout = Dropout(recipe.dropout)

    @classmethod
    def restore(cls, content: bytes, recipe: Recipe) -> Self:
        state = safetensors.torch.load(content)
        # The size comes from the largest tensor, so a small forged file cannot ask for much memory.
        features = state["first"].numel() // (FOLDS * recipe.layers[0])
        with seeded(0):
            ranker = cls(features, recipe)
        load_weights(ranker, content)
        return ranker

    def forward(self, rows: Rows, which: np.ndarray | slice) -> Tensor:
        """Each member's scores, of the shape (FOLDS, rows)."""
        features = (torch.from_numpy(rows.dense[which]).float() - self.mean) * self.scale
        hidden = torch.baddbmm(
            self.first_bias, self.dropout(features).expand(FOLDS, -1, -1), self.first
        ).relu_()
        hidden = torch.baddbmm(self.second_bias, hidden, self.second).relu_()
        scores = torch.from_numpy(rows.prior[which]) + (hidden @ self.output)[..., 0]
        return scores + (features @ self.linear).T

    @torch.no_grad()
    def scores(self, rows: Rows, fold: int | None = None) -> np.ndarray:
        """The scores of new rows, or of the training rows of one fold."""
        scores = np.empty(len(rows.prior), np.float32)
        for start in range(0, len(scores), _BLOCK):
            members = self(rows, slice(start, start + _BLOCK))
            scores[start : start + _BLOCK] = members.mean(0) if fold is None else members[fold]
        scores = rows.prior + self.trust.item() * (scores - rows.prior)
        factor, shift = self.calibration.tolist()
        return scores * factor + shift


def train_ranker(lessons: Sequence[Lesson], recipe: Recipe, seed: int, tick: Tick) -> Ranker:
    """Learn from one lesson per fold."""
    rows = Rows.joined([lesson.rows for lesson in lessons])
    right = torch.from_numpy(np.concatenate([lesson.right for lesson in lessons])).float()
    asked = np.concatenate([lesson.asked for lesson in lessons])
    fold = np.repeat(np.arange(FOLDS), [len(lesson.asked) for lesson in lessons])
    learns = torch.from_numpy(fold != np.arange(FOLDS)[:, None])
    starts = rows.sizes.cumsum() - rows.sizes
    useful = np.flatnonzero(asked)

    with seeded(seed):
        ranker = Ranker(rows.dense.shape[1], recipe)
    if not len(useful):
        return ranker.eval()
    ranker.trust.fill_(len(useful) / (len(useful) + HALF_TRUST))
    sample = torch.from_numpy(rows.dense[:: len(rows.dense) // 50_000 + 1]).float()
    ranker.mean.copy_(sample.mean(0))
    # The constant keeps a feature that hardly varied in training from exploding later.
    ranker.scale.copy_(1 / (sample.std(0, correction=0) + 0.2))

    def loss(groups: np.ndarray) -> Tensor:
        sizes = rows.sizes[groups]
        which = spans(starts[groups], sizes)
        # Repeating rows up to a round number spares oneDNN from compiling a kernel per batch.
        scores = ranker(rows, np.resize(which, -(-len(which) // 128) * 128))[:, : len(which)]
        group = torch.from_numpy(np.repeat(np.arange(len(groups)), sizes))
        zeros = torch.zeros(FOLDS, len(groups))
        top = zeros.scatter_reduce(1, group.expand(FOLDS, -1), scores.detach(), "amax")
        total = (-top).exp().index_add(1, group, (scores - top[:, group]).exp())
        costs = (total.log() + top) * torch.from_numpy(asked[groups]).float()
        costs = costs.index_add(1, group, -scores * right[which])
        return (costs * learns[:, groups]).sum() / len(groups)

    random = np.random.default_rng(seed % 2**63)
    epochs = int(np.clip(ENOUGH_GROUPS // len(useful), 3, recipe.epochs))
    size = int(np.clip(len(useful) * epochs / recipe.min_steps, 16, recipe.batch))
    count = -(-len(useful) // size)
    schedule = Schedule(epochs, recipe.peak_rate, recipe.weight_decay)
    train_network(
        ranker, lambda: np.array_split(random.permutation(useful), count), loss, schedule, tick
    )
    return ranker


def calibrate(ranker: Ranker, lessons: Sequence[Lesson]) -> None:
    """Scale and shift the scores to suit the folds that each member has not seen.

    It changes no order, and matters while gold is scarce: then the members are too sure.
    """
    held_out = [ranker.scores(lesson.rows, k) for k, lesson in enumerate(lessons)]
    scores = torch.from_numpy(np.concatenate(held_out)).double()
    right = torch.from_numpy(np.concatenate([lesson.right for lesson in lessons]))
    asked = torch.from_numpy(np.concatenate([lesson.asked for lesson in lessons]))
    sizes = np.concatenate([lesson.rows.sizes for lesson in lessons])
    group = torch.from_numpy(np.repeat(np.arange(len(sizes)), sizes))
    change = torch.zeros(2, dtype=torch.float64, requires_grad=True)
    optimizer = torch.optim.LBFGS([change], max_iter=12, line_search_fn="strong_wolfe")

    def cost() -> Tensor:
        optimizer.zero_grad()
        changed = (scores * (1 + change[0]) + change[1]).clamp(max=60)
        totals = scores.new_ones(len(sizes)).index_add(0, group, changed.exp())
        doubt = (change.square() * change.new_tensor(CALIBRATION_DOUBT)).sum()
        value = ((totals.log() * asked).sum() - (changed * right).sum() + doubt) / len(sizes)
        value.backward()
        return value

    optimizer.step(cost)
    ranker.calibration.add_(change.detach().float().clamp(min=torch.tensor([-0.5, -5])))
