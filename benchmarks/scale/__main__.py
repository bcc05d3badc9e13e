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
options = parser.parse_args()
django.setup()

from benchmarks.scale.measuring import measure  # noqa: E402

print(json.dumps(measure(**vars(options))))
