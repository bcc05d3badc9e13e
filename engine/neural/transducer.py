"""An encoder-decoder with hard monotonic attention: character i is rewritten as chunk i."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from engine.neural.training import (
    Dropout,
    Schedule,
    batches_by_key,
    best_device,
    seeded,
    train_network,
)
from engine.training import Tick

EMBEDDING = 64
STATE = 128
HIDDEN = 256
DROPOUT = 0.25
BATCH = 64
PEAK_RATE = 5e-3

Rewrite = tuple[list[int], list[int]]
"""A word's character numbers, and the class of each character's chunk."""


class Transducer(nn.Module):
    def __init__(self, characters: int, classes: int) -> None:
        super().__init__()
        self.character = nn.Embedding(characters, EMBEDDING)
        # The extra row stands before the first chunk.
        self.chunk = nn.Embedding(classes + 1, EMBEDDING)
        self.encoder = nn.LSTM(EMBEDDING, STATE, bidirectional=True)
        self.decoder = nn.LSTM(2 * STATE + EMBEDDING, STATE)
        self.hidden = nn.Linear(3 * STATE + EMBEDDING, HIDDEN)
        self.output = nn.Linear(HIDDEN, classes)
        self.dropout = Dropout(DROPOUT)

    def forward(self, characters: Tensor, chunks: Tensor) -> Tensor:
        """From two (length, batch) tensors to logits of the shape (length, batch, classes)."""
        start = torch.full_like(chunks[:1], self.output.out_features)
        previous = self.chunk(torch.cat([start, chunks[:-1]]))
        embedded = self.dropout(self.character(characters))
        encoded = self.dropout(self.encoder(embedded)[0])
        decoded = self.decoder(torch.cat([encoded, previous.to(encoded.dtype)], -1))[0]
        hidden = self.hidden(torch.cat([decoded, encoded, embedded.to(encoded.dtype)], -1))
        return self.output(self.dropout(hidden.relu()))


def epochs_for(words: int) -> int:
    """More passes than these improve the network, but not the ranked result."""
    return int(np.clip(1000 / max(words, 1) ** 0.5, 4, 10))


def train_transducer(
    rewrites: Sequence[Rewrite], sizes: tuple[int, int], seed: int, tick: Tick
) -> Transducer:
    device = best_device()
    with seeded(seed):
        network = Transducer(*sizes).to(device)
    random = np.random.default_rng(seed % 2**63)
    arrays = [np.array(rewrite) for rewrite in rewrites]
    # Words of one length need no padding, which lets torch run its fused LSTM.
    lengths = [len(characters) for characters, _ in rewrites]

    def loss(batch: list[int]) -> Tensor:
        characters, chunks = torch.from_numpy(np.stack([arrays[i] for i in batch], -1)).to(device)
        logits = network(characters, chunks).flatten(0, 1)
        return nn.functional.cross_entropy(logits, chunks.flatten(), reduction="sum") / BATCH

    schedule = Schedule(epochs_for(len(rewrites)), PEAK_RATE)
    train_network(network, lambda: batches_by_key(lengths, BATCH, random), loss, schedule, tick)
    return network.cpu()
