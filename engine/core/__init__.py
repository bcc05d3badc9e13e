"""Tokens, units and their comparison; needs only the standard library and `regex`."""
