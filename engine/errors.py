"""The error that the engine raises for a user's mistake."""


class ModelError(ValueError):
    """Training data or a model folder cannot be used; the message is one line that says why."""
