"""Tunes the log-linear systems of the papers on held-out gold."""
