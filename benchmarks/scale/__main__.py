"""Measures one size on the database of this environment, and prints the figures as JSON."""

import argparse
import json
from pathlib import Path

import django

parser = argparse.ArgumentParser()
for name in ("corpora", "files", "model"):
    parser.add_argument(name, type=Path)
parser.add_argument("fraction", type=float)
parser.add_argument("--normalize", type=int)
parser.add_argument("--whole", nargs="*", default=[])
options = parser.parse_args()
django.setup()

from benchmarks.scale.measuring import measure, say  # noqa: E402

result = {}
for figures in measure(**vars(options)):
    say(json.dumps(figures))
    result.update(figures)
print(json.dumps(result))
