"""A Kneser-Ney model over (character, chunk) pairs that scores many search states at once."""

from collections.abc import Sequence

import numpy as np

from engine.hybrid.edits import OPTIONS, Alphabet, Edits, Spelling
from engine.hybrid.hashing import spans
from engine.lm.kneser_ney import BEGIN, END, RESERVED, estimate

ORDER = 6
_WIDTH = OPTIONS + 1


class JointModel:
    """KenLM answers one query a call; here a character's options are one slice of an array.

    A state is the number of the longest known n-gram that ends a path. Number 0 is the empty one.
    """

    start = 1 + BEGIN

    def __init__(self, alphabet: Alphabet, edits: Edits, spellings: Sequence[Spelling]) -> None:
        def symbol(character: str, chunk: str) -> int:
            option = edits.option.get((character, chunk), OPTIONS)
            return RESERVED + alphabet.characters[character] * _WIDTH + option

        # Each character is also seen once as itself, so that copying is the default.
        copies = [(character, (character,)) for character in alphabet.characters]
        sentences = (list(map(symbol, *spelling)) for spelling in [*spellings, *copies])
        self.symbols = RESERVED + alphabet.sizes[0] * _WIDTH
        orders = estimate(sentences, self.symbols, ORDER)

        offsets = np.cumsum([0, 1, *(len(grams.symbol) for grams in orders)])
        below = list(zip(offsets, orders, strict=False))
        keys = [(offset + g.context) * self.symbols + g.symbol for offset, g in below]
        self.keys = np.concatenate([[-1], *keys])
        self.suffix = np.concatenate([[0], *(offset + g.suffix for offset, g in below)])
        self.score = np.concatenate([[0], *(g.log_probability for g in orders)], dtype=np.float32)
        self.backoff = np.concatenate([[0], *(g.log_backoff for g in orders)], dtype=np.float32)

    def step(self, states: np.ndarray, characters: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each option's log probability and next state, both of the shape (states, OPTIONS)."""
        return self._follow(states, RESERVED + characters * _WIDTH, OPTIONS)

    def end(self, states: np.ndarray) -> np.ndarray:
        return self._follow(states, np.full(len(states), END), 1)[0][:, 0]

    def _follow(
        self, states: np.ndarray, first: np.ndarray, width: int
    ) -> tuple[np.ndarray, np.ndarray]:
        queries, query_of = np.unique(states * self.symbols + first, return_inverse=True)
        states, first = np.divmod(queries, self.symbols)
        backed_off = np.zeros(len(states), np.float32)
        found = []
        live = np.arange(len(states))
        while len(live):
            key = states * self.symbols + first[live]
            low = self.keys.searchsorted(key)
            sizes = self.keys.searchsorted(key + width) - low
            grams, rows = spans(low, sizes), np.repeat(live, sizes)
            cells = rows * width + self.keys[grams] - np.repeat(key, sizes)
            found.append((cells, grams, self.score[grams] + backed_off[rows]))
            backed_off[live] += self.backoff[states]
            states = self.suffix[states]
            live, states = live[states > 0], states[states > 0]

        following = 1 + first[:, None] + np.arange(width)
        scores = self.score[following] + backed_off[:, None]
        for cells, grams, score in reversed(found):
            scores.ravel()[cells] = score
            following.ravel()[cells] = grams
        return scores[query_of], following[query_of]
