"""The rules of the learning loop, as pure functions: when to train, what to promote, what next."""
