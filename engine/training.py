"""A training run: its data, its progress, and the threads that do its work."""

import os
import queue
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from engine.core.units import Example

T = TypeVar("T")
Progress = Callable[[float, str], None]
Tick = Callable[[float], None]
"""Told what share of one task is done; raises when the run has been cancelled."""

HEARTBEAT_SECONDS = 1.0


class Cancelled(BaseException):
    """Unwinds the training threads; the caller sees the exception that caused it."""


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass
class Training:
    """What a system learns from. `dev` is for tuning and early stopping only."""

    examples: Sequence[Example]
    language: str = ""
    dev: Sequence[Example] = ()
    texts: Sequence[Path] = ()
    seed: int = 0
    _state: tuple[float, str] = (0.0, "Starting")
    _news: queue.SimpleQueue[tuple[float, str] | None] = field(default_factory=queue.SimpleQueue)
    _stop: threading.Event = field(default_factory=threading.Event)

    def report(self, fraction: float, step: str) -> None:
        """Record progress. It is cheap, safe in any thread, and where cancelling takes effect."""
        if self._stop.is_set():
            raise Cancelled
        earlier, earlier_step = self._state
        self._state = (min(max(fraction, earlier), 1.0), step)
        if step != earlier_step:
            self._news.put(self._state)

    def ticker(self, step: str, start: float, end: float) -> Tick:
        """Begin a step that takes the run from the fraction `start` to `end`."""
        self.report(start, step)
        return lambda done: self.report(start + (end - start) * done, step)

    def in_parallel(self, tasks: Sequence[Callable[[Tick], T]], tick: Tick) -> list[T]:
        """Run tasks on all cores. Threads suffice, as torch and NumPy release the GIL."""
        done = [0.0] * len(tasks)

        def run(index: int) -> T:
            def advance(share: float) -> None:
                done[index] = share
                tick(sum(done) / len(done))

            advance(0.0)
            return tasks[index](advance)

        with ThreadPoolExecutor(core_count()) as pool:
            return list(pool.map(run, range(len(tasks))))

    def supervise(self, work: Callable[[], T], progress: Progress) -> T:
        """Do the work in another thread, so that this one can call `progress` every second.

        An exception from `progress`, or Ctrl+C, stops the work and is raised once it has ended.
        """
        progress(*self._state)
        with ThreadPoolExecutor(1) as pool:
            result = pool.submit(work)
            result.add_done_callback(lambda _: self._news.put(None))
            try:
                while state := self._next_state():
                    progress(*state)
            finally:
                self._stop.set()
        return result.result()

    def _next_state(self) -> tuple[float, str] | None:
        try:
            return self._news.get(timeout=HEARTBEAT_SECONDS)
        except queue.Empty:
            return self._state
