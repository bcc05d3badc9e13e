"""Runs one stage on the database of this environment, and prints its figures as JSON."""

import argparse
import json
from pathlib import Path

import django

parser = argparse.ArgumentParser()
parser.add_argument("stage")
for name in ("corpora", "files", "model"):
    parser.add_argument(name, type=Path)
parser.add_argument("fraction", type=float)
parser.add_argument("--normalize", type=int)
parser.add_argument("--whole", nargs="*", default=[])
options = vars(parser.parse_args())
django.setup()

from benchmarks.scale import stages  # noqa: E402

stage = getattr(stages, options.pop("stage"))
result = {}
for figures in stage(stages.Plan(**options)):
    stages.say(json.dumps(figures))
    result.update(figures)
print(json.dumps(result))
