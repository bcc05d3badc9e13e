"""Measurements of accuracy and speed; run one with `./run bench NAME`."""
