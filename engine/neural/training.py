"""Trains a network repeatably, in any thread, on the best device there is."""

import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from engine.training import Tick

Batch = TypeVar("Batch")

_global_generator = threading.Lock()


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_bfloat16(device: torch.device) -> bool:
    """Whether the device computes in bfloat16 natively; emulating it is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def mixed_precision(device: torch.device) -> AbstractContextManager[object]:
    # cuDNN's LSTM autocasts to float16 whatever is asked, which would need loss scaling.
    enabled = device.type == "cpu" and has_bfloat16(device)
    return torch.autocast(device.type, torch.bfloat16, enabled=enabled)


@contextmanager
def one_thread() -> Iterator[None]:
    """Keep torch to the calling thread: the networks are too small to share an operation."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before)


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Build a network in here: it gets the same first weights whatever other threads do."""
    with _global_generator, torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed % 2**63)
        yield


class Dropout(nn.Module):
    """Dropout with a generator of its own, since threads would race for torch's global one."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate
        self.random = np.random.default_rng(int(torch.randint(2**31, ())))

    def forward(self, values: Tensor) -> Tensor:
        if not self.training or not self.rate:
            return values
        draws = self.random.bit_generator.random_raw(values.numel() // 8 + 1).view(np.uint8)
        keep = (draws[: values.numel()] >= round(self.rate * 256)).view(np.uint8)
        mask = torch.from_numpy(keep).view(values.shape).to(values.device, values.dtype)
        return values * mask.mul_(1 / (1 - self.rate))


def batches_by_key(
    keys: Sequence[Hashable], size: int, random: np.random.Generator
) -> list[list[int]]:
    """Shuffled batches of indices whose items share a key, such as their length."""
    groups: dict[Hashable, list[int]] = {}
    for index in random.permutation(len(keys)).tolist():
        groups.setdefault(keys[index], []).append(index)
    batches = [g[start : start + size] for g in groups.values() for start in range(0, len(g), size)]
    return [batches[index] for index in random.permutation(len(batches))]


@dataclass(frozen=True, slots=True)
class Schedule:
    """AdamW in one cycle: the rate climbs to its peak over `warm_up` of the run, then falls."""

    epochs: int
    peak_rate: float
    weight_decay: float = 0.01
    warm_up: float = 0.2
    max_gradient_norm: float | None = None

    def rate(self, done: float) -> float:
        rising, falling = done / self.warm_up, (1 - done) / (1 - self.warm_up)
        return self.peak_rate * max(min(rising, falling), 0.02)


def train_network(
    network: nn.Module,
    batches: Callable[[], Sequence[Batch]],
    loss: Callable[[Batch], Tensor],
    schedule: Schedule,
    tick: Tick,
    stop_early: Callable[[], bool] = lambda: False,
) -> None:
    """Train in place, on the network's device, and leave the network in evaluation mode.

    Before each epoch `batches` is asked for that epoch's; after it, `stop_early` may end the run.
    """
    parameters = list(network.parameters())
    optimizer = torch.optim.AdamW(parameters, weight_decay=schedule.weight_decay, fused=True)
    for epoch in range(schedule.epochs):
        network.train()
        shuffled = batches()
        for index, batch in enumerate(shuffled):
            done = (epoch + (index + 0.5) / len(shuffled)) / schedule.epochs
            tick(done)
            optimizer.param_groups[0]["lr"] = schedule.rate(done)
            with mixed_precision(parameters[0].device):
                value = loss(batch)
            value.backward()
            if schedule.max_gradient_norm:
                nn.utils.clip_grad_norm_(parameters, schedule.max_gradient_norm)
            optimizer.step()
            optimizer.zero_grad()
        network.eval()
        if stop_early():
            break
