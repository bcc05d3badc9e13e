"""The default system's accuracy, calibration, speed and memory, beside their floors and targets."""

import argparse
import multiprocessing
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.engine import accuracy, speed
from benchmarks.engine.tables import render

__all__ = ["add_arguments", "render", "run"]

PARTS = ("speed", "scale", *accuracy.EXPERIMENTS)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, metavar="PART")
    parser.add_argument("--jobs", type=int, default=1, help="how many parts to run at once")


def run(corpora: Path, only: Sequence[str] = PARTS, jobs: int = 1) -> dict[str, Any]:
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as pool:
        return dict(zip(only, pool.map(_measure, only, [corpora] * len(only)), strict=True))


def _measure(part: str, corpora: Path) -> dict[str, Any]:
    if part == "speed":
        return speed.beside_phonetisaurus(corpora)
    if part == "scale":
        return speed.at_ten_times(corpora)
    return accuracy.measure(accuracy.EXPERIMENTS[part], corpora)
