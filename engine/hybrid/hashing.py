"""Hashes strings in bulk and looks them up in sorted arrays, with no Python loop per string."""

import functools
from collections.abc import Sequence
from typing import Self

import numpy as np

_BASE = 0x9E3779B97F4A7C15
_BLOCK = 50_000
_MAX_RUN = 64
_VALUE = np.uint64(0xFFFF)


def powers(exponents: np.ndarray, base: int = _BASE) -> np.ndarray:
    """`hash(a + b)` is `hash(a) * powers(len(b)) + hash(b)`, so a search can extend a hash."""
    factors = np.full(int(exponents.max(initial=0)) + 1, base, np.uint64)
    factors[0] = 1
    return factors.cumprod()[exponents]


def lengths_of(items: Sequence[Sequence[object]]) -> np.ndarray:
    return np.fromiter(map(len, items), np.int64, len(items))


def ranks_within(sizes: np.ndarray) -> np.ndarray:
    """For groups of sizes 2 and 3: 0 1 0 1 2."""
    return np.arange(sizes.sum()) - np.repeat(sizes.cumsum() - sizes, sizes)


def spans(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """For starts 10 and 20 with sizes 2 and 3: 10 11 20 21 22."""
    return np.repeat(starts, sizes) + ranks_within(sizes)


def hash_prefixes(strings: Sequence[str]) -> np.ndarray:
    """The hash of every non-empty prefix of every string, in order."""
    lengths = lengths_of(strings)
    codes = np.frombuffer("".join(strings).encode("utf-32-le", "surrogatepass"), np.uint32)
    positions = ranks_within(lengths)
    terms = (codes + np.uint64(1)) * powers(positions, pow(_BASE, -1, 2**64))
    sums = terms.cumsum()
    before = (sums - terms)[np.arange(len(codes)) - positions]
    return (sums - before) * powers(positions + 1)


def hash_strings(strings: Sequence[str]) -> np.ndarray:
    hashes = np.zeros(len(strings), np.uint64)
    for start in range(0, len(strings), _BLOCK):
        block = strings[start : start + _BLOCK]
        lengths = lengths_of(block)
        filled = np.flatnonzero(lengths)
        hashes[start + filled] = hash_prefixes(block)[lengths.cumsum()[filled] - 1]
    return hashes


def combine(salt: int, *parts: np.ndarray) -> np.ndarray:
    """One hash for each tuple of hashes; the salt keeps different kinds of tuple apart."""
    mixed = np.full(len(parts[0]), salt + 1, np.uint64)
    for part in parts:
        mixed = (mixed ^ part) * np.uint64(_BASE)
        mixed ^= mixed >> np.uint64(29)
    return mixed


class Table:
    """Maps hashes to numbers below 65,536; an entry is 48 bits of hash and 16 of value."""

    def __init__(self, entries: np.ndarray) -> None:
        if entries.dtype != np.uint64 or entries.ndim != 1:
            raise ValueError("a table has the wrong type")
        self.entries = entries

    @classmethod
    def of(cls, hashes: np.ndarray, values: np.ndarray, merge: np.ufunc = np.maximum) -> Self:
        """The values of equal hashes are merged; `np.add` counts."""
        entries = np.sort(hashes & ~_VALUE | values.clip(0, 0xFFFF).astype(np.uint64))
        keys = entries & ~_VALUE
        starts = np.flatnonzero(np.r_[len(keys) > 0, keys[1:] != keys[:-1]])
        return cls(keys[starts] | np.minimum(merge.reduceat(entries & _VALUE, starts), _VALUE))

    @classmethod
    def counting(cls, hashes: np.ndarray) -> Self:
        return cls.of(hashes, np.ones(len(hashes), np.uint8), np.add)

    @classmethod
    def union(cls, tables: Sequence["Table"], merge: np.ufunc = np.maximum) -> Self:
        entries = np.concatenate([np.zeros(0, np.uint64), *(table.entries for table in tables)])
        return cls.of(entries, entries & _VALUE, merge)

    @functools.cached_property
    def _directory(self) -> tuple[np.uint64, np.ndarray]:
        """Where the run of entries with each value of the leading bits starts; runs are short."""
        bits = len(self.entries).bit_length()
        shift = np.uint64(64 - bits)
        sizes = np.bincount((self.entries >> shift).view(np.int64), minlength=1 << bits)
        return shift, (sizes.cumsum() - sizes).astype(np.int32)

    def __getitem__(self, hashes: np.ndarray) -> np.ndarray:
        """The value of each hash, or 0. A binary search would miss the CPU's cache at each step."""
        if not len(self.entries):
            return np.zeros(len(hashes), np.int32)
        shift, starts = self._directory
        keys = hashes & ~_VALUE
        at = starts.take((keys >> shift).view(np.int64))
        found = self.entries.take(at, mode="clip")
        behind = np.flatnonzero(found < keys)
        for step in range(1, _MAX_RUN):
            if not len(behind):
                break
            found[behind] = later = self.entries.take(at[behind] + step, mode="clip")
            behind = behind[(later < keys[behind]) & (later != self.entries[-1])]
        difference = found ^ keys
        return (difference * (difference <= _VALUE)).astype(np.int32)
