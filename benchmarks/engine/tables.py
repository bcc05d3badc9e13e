"""Prints the engine's figures beside their floors and targets."""

from collections.abc import Iterator
from typing import Any

from benchmarks.engine.accuracy import EXPERIMENTS
from benchmarks.markdown import table

Result = dict[str, Any]
Lines = Iterator[list[str]]

_JUDGED = ["Measured", "Floor", "Target", "Meets"]


def render(result: Result) -> str:
    sections = (
        (["Test set", "Measure", "Lookup", *_JUDGED], _accuracy(result)),
        (["Probabilities on `archimob`", *_JUDGED], _probabilities(result)),
        (
            ["Merges", "In the gold", "Precision", "Recall", "Token accuracy", "Without merges"],
            _merges(result),
        ),
        (["Work on `archimob`", *_JUDGED], _speed(result)),
        (["Run", "CPU seconds", "Peak memory, GB"], _runs(result)),
    )
    return "\n\n".join(table(header, rows) for header, lines in sections if (rows := list(lines)))


def _judged(
    value: float, floor: float | None, target: float | None = None, *, at_most: bool = False
) -> list[str]:
    def reaches(bound: float | None) -> bool:
        return bound is not None and (value <= bound if at_most else value >= bound)

    verdict = "target" if reaches(target) else "floor" if reaches(floor) else "**neither**"
    bounds = ["" if b is None else f"{'≤' if at_most else '≥'} {b:g}" for b in (floor, target)]
    return [f"**{value:.2f}**", *bounds, "" if floor is None else verdict]


def _accuracy(result: Result) -> Lines:
    for name, e in EXPERIMENTS.items():
        if name in result:
            yield [
                f"`{e.corpus}`" + (f", {e.tokens:,} training tokens" if e.tokens else ""),
                e.measure.replace("_", " "),
                f"{result[name]['lookup']:.2f}",
                *_judged(result[name][e.measure], e.floor, e.target),
            ]


def _probabilities(result: Result) -> Lines:
    if found := result.get("archimob"):
        yield ["Right answer among the first three, %", *_judged(found["top_3"], 97.5)]
        error = found["calibration_error"]
        yield ["Expected calibration error, %", *_judged(error, 1, at_most=True)]
        caught = found["errors_in_least_sure_fifth"]
        yield ["Errors in the least sure fifth of units, %", *_judged(caught, 86)]


def _merges(result: Result) -> Lines:
    for name, found in result.items():
        if "gold_merges" in found:
            yield [
                f"`{name}`",
                f"{found['gold_merges']:.0f}",
                *(f"{found[key]:.1f}" for key in ("merge_precision", "merge_recall")),
                *(f"{found[key]:.2f}" for key in ("tokens_with_merges", "tokens_without_merges")),
            ]


def _speed(result: Result) -> Lines:
    if not (found := result.get("speed")):
        return
    fit, normalize, peer = found["fit"], found["normalize"], found["phonetisaurus"]
    for label, *figures in (
        ("`fit`, × Phonetisaurus's training", fit["seconds"] / peer["fit_seconds"], 30, 15),
        ("`normalize`, × its decoding", normalize["seconds"] / peer["decode_seconds"], 1, 0.5),
        ("One new passage, CPU ms", found["passage"]["cpu_milliseconds"], 150, 50),
        ("One new passage, ms by the clock", found["passage"]["milliseconds"], 150, 50),
        ("Peak memory of `fit`, GB", fit["gigabytes"], 2, 1),
        ("Peak memory of `normalize`, GB", normalize["gigabytes"], 2, 1),
    ):
        yield [label, *_judged(*figures, at_most=True)]


def _runs(result: Result) -> Lines:
    runs = {}
    if found := result.get("speed"):
        yield ["Phonetisaurus, training", f"{found['phonetisaurus']['fit_seconds']:.1f}", ""]
        yield ["Phonetisaurus, `raw.txt`", f"{found['phonetisaurus']['decode_seconds']:.1f}", ""]
        runs["`normalize`, a tenth of `raw.txt`"] = found["normalize_tenth"]
        runs["`normalize`, `raw.txt`"] = found["normalize"]
        runs["`fit`, `train.tsv`"] = found["fit"]
    if found := result.get("scale"):
        runs[f"`fit`, {found['tokens']:,} tokens"] = found
    for label, run in runs.items():
        yield [label, f"{run['seconds']:.1f}", f"{run['gigabytes']:.2f}"]
