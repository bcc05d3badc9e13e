"""Counts the keys that correcting takes, and times the editor, in real Chromium."""

import argparse
import itertools
import statistics
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.corpora import CORPORA
from benchmarks.editor.annotator import Annotator
from benchmarks.editor.site import Site
from benchmarks.stack import launch_chromium
from engine import DEFAULT_SYSTEM, Example

CORPUS = CORPORA["archimob"]
LABELS = {
    "keys_per_100_units": "Keys per 100 units",
    "lookup_keys_per_100_units": "The same with lookup suggesting",
    "final_accuracy": "Accuracy of the export, %",
    "key_p95_ms": "Key to painted frame, p95 ms",
    "next_passage_p95_ms": "Enter to next passage, p95 ms",
    "save_p95_ms": "Save, p95 ms",
}


@dataclass(frozen=True, slots=True)
class Sitting:
    keys: dict[str, int]
    timings: dict[str, list[float]]
    accuracy: float


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--split", default="test", choices=["dev", "test"])
    parser.add_argument("--units", type=int, default=2000, help="correct at least so many")
    parser.add_argument("--model", type=Path, help="a model folder to use instead of training one")


def run(
    corpora: Path | None, split: str = "test", units: int = 2000, model: Path | None = None
) -> dict[str, Any]:
    assert corpora
    gold = _opening(CORPUS.read(corpora, split), units)
    count = sum(len(example.units) for example in gold)
    train = corpora / CORPUS.name / "train.tsv"
    lookup = sit(train, gold, "lookup")
    best = sit(train, gold, DEFAULT_SYSTEM, model)
    return {
        "keys_per_100_units": round(100 * sum(best.keys.values()) / count, 1),
        "lookup_keys_per_100_units": round(100 * sum(lookup.keys.values()) / count, 1),
        "final_accuracy": min(best.accuracy, lookup.accuracy),
        **{f"{name}_p95_ms": _p95(times) for name, times in best.timings.items()},
        **{f"{name}_median_ms": round(statistics.median(t), 1) for name, t in best.timings.items()},
        "samples": {name: len(times) for name, times in best.timings.items()},
        "split": split,
        "units": count,
        "messages": len(gold),
        "keys": best.keys,
        "lookup_keys": lookup.keys,
    }


def sit(train: Path, gold: Sequence[Example], system: str, model: Path | None = None) -> Sitting:
    """Correct the gold's sources on a fresh site, whose model knows only `train`."""
    with tempfile.TemporaryDirectory(prefix="normapp-editor-") as folder:
        site = Site(Path(folder))
        site.fill(train, gold, CORPUS.language, system, model)
        print(f"Correcting with {system}", file=sys.stderr, flush=True)
        with site.server, sync_playwright() as playwright:
            page = launch_chromium(playwright).new_page(viewport={"width": 1280, "height": 800})
            annotator = Annotator(page, gold)
            site.open_editor(page)
            annotator.work()
        expected = [pair for example in gold for pair in example.pairs()]
        exported = site.exported()
    right = sum(a == b for a, b in zip(expected, exported, strict=False))
    accuracy = 100 * right / max(len(expected), len(exported))
    return Sitting(dict(annotator.keys.most_common()), annotator.timings, accuracy)


def _opening(examples: Sequence[Example], units: int) -> Sequence[Example]:
    """The first whole messages that hold so many units."""
    sizes = itertools.accumulate(len(example.units) for example in examples)
    return examples[: 1 + sum(size < units for size in sizes)]


def _p95(times: Sequence[float]) -> float:
    """By nearest rank, so that of a dozen samples it is the slowest."""
    return round(sorted(times)[-1 - len(times) // 20], 1)


def render(result: dict[str, Any]) -> str:
    lines = [f"{label:36}{result[key]:8.1f}" for key, label in LABELS.items()]
    keys = ", ".join(f"{kind} {count}" for kind, count in result["keys"].items())
    size = f"{result['units']:,} units in {result['messages']} messages"
    return "\n".join([f"{size} of {CORPUS.name} {result['split']}", *lines, f"Keys: {keys}"])
