"""Estimates interpolated modified Kneser-Ney models (Chen and Goodman 1998) over symbol numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

UNKNOWN, BEGIN, END = 0, 1, 2
RESERVED = 3
FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)


@dataclass(frozen=True, slots=True)
class Grams:
    """All n-grams of one order, sorted by context and then symbol; logarithms are natural.

    `context` and `suffix` index the order below: the n-gram without its last or first symbol.
    """

    context: np.ndarray
    symbol: np.ndarray
    suffix: np.ndarray
    log_probability: np.ndarray
    log_backoff: np.ndarray


def estimate(sentences: Iterable[Sequence[int]], symbols: int, order: int) -> list[Grams]:
    """One `Grams` per order, from sentences of numbers from `RESERVED` to `symbols - 1`.

    Every symbol has a unigram at its own number. Orders that no sentence fills are left out.
    """
    padded = chain.from_iterable((BEGIN, *sentence, END) for sentence in sentences)
    text = np.fromiter(padded, np.int64)
    if not len(text):
        text = np.array([BEGIN, END])
    keys, suffixes, counts = _count(text, symbols, order)

    orders: list[Grams] = []
    lower = np.array([1 / (symbols - 1)])
    for key, suffix, count in zip(keys, suffixes, counts, strict=True):
        context, symbol = np.divmod(key, symbols)
        discount = _discounts(count)[np.minimum(count, 3)]
        total = np.bincount(context, count, len(lower))
        freed = np.bincount(context, discount, len(lower))
        backoff = np.divide(freed, total, out=np.ones(len(lower)), where=total > 0)
        lower = (count - discount) / total[context] + backoff[context] * lower[suffix]
        if orders:
            orders[-1].log_backoff[:] = np.log(backoff)
        orders.append(Grams(context, symbol, suffix, np.log(lower), np.zeros(len(key))))
    return orders


def _count(text: np.ndarray, symbols: int, order: int) -> tuple[list[np.ndarray], ...]:
    keys = [np.arange(symbols)]
    suffixes = [np.zeros(symbols, np.int64)]
    counts = [np.bincount(text[text != BEGIN], minlength=symbols)]
    # `ends` are the positions at which an n-gram ends, and `gram` its index at each of them.
    ends, gram = np.arange(len(text)), text.copy()
    for _ in range(1, order):
        ends = ends[text[ends] != END] + 1
        if not len(ends):
            break
        key, index, count = np.unique(
            gram[ends - 1] * symbols + text[ends], return_inverse=True, return_counts=True
        )
        suffix = np.empty(len(key), np.int64)
        suffix[index] = gram[ends]
        gram[ends] = index
        # A lower order counts the distinct symbols before it; at a sentence's start there are none.
        preceded = np.bincount(suffix, minlength=len(counts[-1]))
        counts[-1] = np.where(preceded > 0, preceded, counts[-1])
        keys.append(key)
        suffixes.append(suffix)
        counts.append(count)
    return keys, suffixes, counts


def _discounts(counts: np.ndarray) -> np.ndarray:
    """The discounts for counts of 0, 1, 2 and more; fixed ones where the data is too small."""
    n = np.bincount(np.minimum(counts, 5), minlength=6)
    if n[1:5].all():
        y = n[1] / (n[1] + 2 * n[2])
        discounts = [k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3)]
        if min(discounts) > 0:
            return np.array([0.0, *discounts])
    return np.array(FALLBACK_DISCOUNTS)
