"""A recurrent network that reads a whole message and says which candidate fits each gap.

It learns two tasks. One is to tell a unit's normalization from all the others of a batch by its
context alone, so every token teaches grammar, ambiguous or not. The other is to correct the first
pass, seeing the unit too.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from engine.hybrid.clues import BUCKETS, MEASURES, Batch, Clues, batches
from engine.hybrid.hashing import ranks_within
from engine.neural.training import Dropout, Schedule, seeded, train_network
from engine.training import Tick

WIDTH = 64
DROPOUT = 0.2
TRAIT_DROPOUT = 0.15
SCORE_SCALE = 0.3
GAP_WEIGHT = 0.5
BATCH = 384
MIN_BATCHES = 12
PEAK_RATE = 8e-3
TUNING_RATE = 5e-3
WEIGHT_DECAY = 0.1
_READING_BATCH = 2000


class Cloze(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.traits = nn.Parameter(torch.randn(BUCKETS, WIDTH) * 0.1)
        self.measures = nn.Linear(MEASURES, WIDTH)
        self.edge = nn.Parameter(torch.zeros(1, WIDTH))
        self.from_left = nn.LSTM(WIDTH, WIDTH)
        self.from_right = nn.LSTM(WIDTH, WIDTH)
        self.across = nn.Linear(2 * WIDTH, 2 * WIDTH)
        self.gap = nn.Linear(2 * WIDTH, WIDTH)
        self.hidden = nn.Linear(3 * WIDTH, 2 * WIDTH)
        self.choice = nn.Linear(2 * WIDTH, WIDTH)
        self.dropout = Dropout(DROPOUT)
        self.trait_dropout = Dropout(TRAIT_DROPOUT)

    def forward(self, clues: Clues, batch: Batch) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Per candidate: its unit, its embedding, what its gap asks for, and its correction."""
        sizes, rows = clues.sizes[batch.units], batch.candidates
        unit = torch.from_numpy(np.repeat(np.arange(len(sizes)), sizes))
        measures = torch.from_numpy(clues.measures[rows]).float()
        candidates = self._embedded(clues.traits[rows]) + self.measures(measures)
        # A unit is read as the mixture of its candidates, so an unsure neighbour misleads less.
        mixed = candidates * torch.from_numpy(clues.share[rows, None])
        units = self._embedded(clues.source_traits[batch.units]).index_add(0, unit, mixed)
        units = self.dropout(units)

        before = ranks_within(batch.lengths)
        after = np.repeat(batch.lengths, batch.lengths) - before - 1
        sides = [
            self._read(self.from_left, units, batch.lengths, before),
            self._read(self.from_right, units, batch.lengths, after),
        ]
        context = self.dropout(torch.cat(sides, 1))
        gap = self.gap(context + self.across(context).relu())
        choice = self.choice(self.hidden(torch.cat([context, units], 1)).relu())
        correction = (choice.index_select(0, unit) * candidates).sum(1)
        return unit, candidates, SCORE_SCALE * gap, SCORE_SCALE * correction

    def _embedded(self, traits: np.ndarray) -> Tensor:
        slots = torch.from_numpy(traits)
        if not self.training:
            return nn.functional.embedding_bag(slots, self.traits, mode="sum")
        # The bag's gradient sorts its indices, which is slower than this.
        embedded = self.traits.index_select(0, slots.flatten()).view(*slots.shape, WIDTH)
        return (embedded * self.trait_dropout(torch.ones(*slots.shape, 1))).sum(1)

    def _read(self, lstm: nn.LSTM, units: Tensor, lengths: np.ndarray, step: np.ndarray) -> Tensor:
        """The state just before each unit, when it is read at that step of its piece."""
        slot = step * len(lengths) + np.repeat(np.arange(len(lengths)), lengths)
        inputs = np.full((lengths.max() + 1) * len(lengths), len(units))
        inputs[slot + len(lengths)] = np.arange(len(units))
        padded = torch.cat([units, self.edge]).index_select(0, torch.from_numpy(inputs))
        states = lstm(padded.view(-1, len(lengths), WIDTH)[:-1])[0]
        return states.flatten(0, 1).index_select(0, torch.from_numpy(slot))


@torch.no_grad()
def judge(members: Sequence[Cloze], clues: Clues) -> np.ndarray:
    """The members' mean of each candidate's fit in its gap, and of its correction: (2, rows)."""
    scores = np.zeros((2, len(clues.prior)), np.float32)
    for batch in batches(clues, _READING_BATCH):
        for member in members:
            unit, candidates, gap, correction = member(clues, batch)
            fit = (gap.index_select(0, unit) * candidates).sum(1)
            scores[:, batch.candidates] += torch.stack([fit, correction]).numpy() / len(members)
    return scores


def epochs_for(units: int) -> int:
    """More passes than these only fit the training messages better."""
    return int(np.clip(1400 / units**0.5, 1, 6))


def train_cloze(
    clues: Clues, right: np.ndarray, seed: int, tick: Tick, start: Cloze | None = None
) -> Cloze:
    """`right` says of each candidate whether it is the gold's; `start` gives the first weights."""
    with seeded(seed):
        network = Cloze()
    if start:
        network.load_state_dict(start.state_dict())
    random = np.random.default_rng(seed % 2**63)
    size = int(np.clip(len(clues.sizes) // MIN_BATCHES, 1, BATCH))

    # Batches differ in shape, and oneDNN would compile bfloat16 kernels for each.
    @torch.autocast("cpu", enabled=False)
    def loss(batch: Batch) -> Tensor:
        unit, candidates, gap, correction = network(clues, batch)
        gold = torch.from_numpy(np.flatnonzero(right[batch.candidates]))
        scores = (correction + torch.from_numpy(clues.prior[batch.candidates])).clamp(max=60)
        choosing = torch.ones(len(gap)).index_add(0, unit, scores.exp()).log().sum()
        fits = gap.index_select(0, unit[gold]) @ candidates.index_select(0, gold).T
        filling = nn.functional.cross_entropy(fits, torch.arange(len(gold)), reduction="sum")
        return (choosing - scores[gold].sum() + GAP_WEIGHT * filling) / size

    rate = TUNING_RATE if start else PEAK_RATE
    schedule = Schedule(epochs_for(len(clues.sizes)), rate, WEIGHT_DECAY)
    train_network(network, lambda: list(batches(clues, size, random)), loss, schedule, tick)
    return network
