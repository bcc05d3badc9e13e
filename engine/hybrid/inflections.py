"""Reads off a dictionary how each word inflects, which hints at its part of speech and gender.

A form's inflection is 16 bits: one for each common last letter that some form of its lemma has,
and the number of the lemma's own last letter. No grammar of any language is written down here.
"""

import numpy as np

ENDING_BITS = 11
LEMMA_LETTERS = 30


def last_letters(words: list[str]) -> np.ndarray:
    return np.fromiter((ord(word[-1:] or " ") for word in words), np.int32, len(words))


def inflections(lemmas: np.ndarray, letters: np.ndarray, lemma_letters: np.ndarray) -> np.ndarray:
    """For each form, from the hash of its lemma, its last letter and its lemma's."""
    distinct, lemma = np.unique(lemmas, return_inverse=True)
    endings = np.zeros(len(distinct), np.int64)
    np.bitwise_or.at(endings, lemma, 1 << _ranks(letters, ENDING_BITS))
    return (
        endings[lemma] % (1 << ENDING_BITS)
        | _ranks(lemma_letters, LEMMA_LETTERS) + 1 << ENDING_BITS
    )


def _ranks(letters: np.ndarray, limit: int) -> np.ndarray:
    """0 for the most common letter and so on; the rare ones share the limit."""
    order = np.argsort(-np.bincount(letters), kind="stable")
    return np.argsort(order).clip(max=limit)[letters]
