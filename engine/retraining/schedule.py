"""When the gold has grown enough for a new model."""

from math import ceil

FIRST_TOKENS = 100
LEAST_NEW_TOKENS = 250
GROWTH_PERCENT = 30


def next_training(trained_tokens: int, growth_percent: int = GROWTH_PERCENT) -> int:
    """The tokens of training gold at which the next model is due.

    Accuracy rises with the logarithm of the gold, so each step of a fixed share gains about as
    much, and all trainings together cost a few times the last one.
    """
    if not trained_tokens:
        return FIRST_TOKENS
    return trained_tokens + max(LEAST_NEW_TOKENS, ceil(trained_tokens * growth_percent / 100))
