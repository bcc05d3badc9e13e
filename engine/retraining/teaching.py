"""Orders passages by how much annotating them would teach a model."""

from collections.abc import Collection, Mapping

import numpy as np
from numpy.typing import NDArray

RANKED_PASSAGES = 300
"""Far more than get annotated between two trainings; the rest keep their order."""

Words = NDArray[np.int64]


def teaching_order(passages: Mapping[int, Words], known: Collection[int], limit: int) -> list[int]:
    """The first `limit` passages, given each one's tokens as word numbers from 0.

    Most errors are on spellings that the gold lacks. A passage is worth the later occurrences of
    its new spellings, per token to read, and once it is chosen those count for no other.
    """
    keys = [key for key, words in passages.items() if len(words)]
    if not keys:
        return []
    tokens = np.concatenate([passages[key] for key in keys])
    worth = np.bincount(tokens).astype(np.float32)
    worth[np.isin(np.arange(len(worth)), np.fromiter(known, np.int64))] = 0
    distinct = [np.unique(passages[key]) for key in keys]
    words = np.concatenate(distinct)
    starts = np.cumsum([0, *map(len, distinct[:-1])])
    sizes = np.array([len(passages[key]) for key in keys])
    order: list[int] = []
    while len(order) < limit:
        gains = np.add.reduceat(worth[words], starts) / sizes
        best = int(gains.argmax())
        if not gains[best]:
            break
        order.append(keys[best])
        worth[distinct[best]] = 0
    return order
