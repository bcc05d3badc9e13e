"""Counts which normalizations each source has had in the gold."""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Self

from engine.core.units import Example
from engine.folder import to_json


class Memory(dict[str, Counter[str]]):
    """Source, then target, then count; equally frequent targets keep the order first seen."""

    @classmethod
    def of(cls, examples: Iterable[Example]) -> Self:
        memory = cls()
        pairs = Counter(pair for example in examples for pair in example.pairs())
        for (source, target), count in pairs.items():
            memory.add(source, target, count)
        return memory

    def add(self, source: str, target: str, count: int) -> None:
        if source not in self:
            self[source] = Counter()
        self[source][target] += count

    def folded(self, source_key: Callable[[str], str], target_key: Callable[[str], str]) -> Self:
        """The same counts, pooled over the spellings that share a key."""
        memory = type(self)()
        for source, targets in self.items():
            key = source_key(source)
            for target, count in targets.items():
                memory.add(key, target_key(target), count)
        return memory

    def to_bytes(self) -> bytes:
        return to_json(self)

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        memory = cls()
        for source, targets in json.loads(content).items():
            for target, count in targets.items():
                if not isinstance(count, int) or not 0 < count < 2**31:
                    raise ValueError("a count in the memory is out of range")
                memory.add(source, target, count)
        return memory
