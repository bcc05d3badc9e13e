"""Trains one encoder-decoder, keeping the weights of its best epoch on the dev gold."""

import copy
from collections import Counter
from collections.abc import Sequence
from math import ceil

import numpy as np
import torch
from torch import Tensor, nn

from engine.ed.network import Alphabet, Network
from engine.memory import Memory
from engine.neural.training import (
    Schedule,
    batches_by_key,
    best_device,
    mixed_precision,
    seeded,
    train_network,
)
from engine.training import Tick

BATCH = 64
PEAK_RATE = 4e-3
WEIGHT_DECAY = 0.1
SMOOTHING = 0.05
STEPS = 4000
MIN_EPOCHS, MAX_EPOCHS = 8, 30
PATIENCE = 10
_PADDING = -100

Pair = tuple[str, str]


def repeats(memory: Memory) -> list[int]:
    """How often an epoch shows each source: frequent words are learned long before rare ones."""
    return [round(targets.total() ** 0.5) for targets in memory.values()]


def epochs(memory: Memory) -> int:
    return min(max(ceil(STEPS * BATCH / max(sum(repeats(memory)), 1)), MIN_EPOCHS), MAX_EPOCHS)


def fit_network(
    alphabet: Alphabet, memory: Memory, dev: Counter[Pair], seed: int, tick: Tick
) -> Network:
    with seeded(seed):
        network = Network(len(alphabet.symbols)).to(best_device())
    random = np.random.default_rng(seed % 2**63)
    units = [list(targets.elements()) for targets in memory.values()]
    shown = np.repeat(np.arange(len(memory)), repeats(memory)).tolist()
    sources = list(memory)

    def epoch() -> list[list[Pair]]:
        # A source's targets are drawn as often as the gold has them, so their shares stay true.
        draws = zip(shown, random.random(len(shown)).tolist(), strict=True)
        return _batches([(sources[i], units[i][int(d * len(units[i]))]) for i, d in draws], random)

    def loss(pairs: list[Pair]) -> Tensor:
        predicted, wanted = _teach(network, alphabet, pairs)
        total = nn.functional.cross_entropy(
            predicted.flatten(0, 1), wanted.flatten(), reduction="sum", label_smoothing=SMOOTHING
        )
        # Dividing by the batch's own size would let a few pairs of a rare length outweigh others.
        return total / BATCH

    dev_batches = _batches(list(dev), random)
    accuracies: list[int] = []
    best: dict[str, Tensor] = {}

    @torch.no_grad()
    def stagnates() -> bool:
        right = 0
        for pairs in dev_batches:
            with mixed_precision(best_device()):
                predicted, wanted = _teach(network, alphabet, pairs)
            spelled = ((predicted.argmax(dim=2) == wanted) | (wanted == _PADDING)).all(dim=1)
            right += sum(dev[pair] for pair, ok in zip(pairs, spelled.tolist(), strict=True) if ok)
        accuracies.append(right)
        if right == max(accuracies):
            best.update(copy.deepcopy(network.state_dict()))
        return max(accuracies[-PATIENCE:]) < max(accuracies)

    schedule = Schedule(epochs(memory), PEAK_RATE, WEIGHT_DECAY, warm_up=0.1, max_gradient_norm=5)
    train_network(network, epoch, loss, schedule, tick, stagnates)
    network.load_state_dict(best)
    return network.cpu()


def _batches(pairs: Sequence[Pair], random: np.random.Generator) -> list[list[Pair]]:
    keys = [(len(source), len(target) > len(source) + 1) for source, target in pairs]
    return [[pairs[index] for index in batch] for batch in batches_by_key(keys, BATCH, random)]


def _teach(network: Network, alphabet: Alphabet, pairs: Sequence[Pair]) -> tuple[Tensor, Tensor]:
    """Log probabilities (B, T, V) given the gold's earlier characters, and the gold (B, T)."""
    device = network.attention.device
    sources = torch.tensor([alphabet.encode(source) for source, _ in pairs], device=device)
    longest = max(len(target) for _, target in pairs)
    rows = [alphabet.encode(target) + [_PADDING] * (longest - len(target)) for _, target in pairs]
    targets = torch.tensor(rows, device=device)
    return network(sources, targets[:, :-1].clamp(min=0)), targets[:, 1:]
