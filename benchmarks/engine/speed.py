"""Times the `fit` and `normalize` commands on ArchiMob, each in a process of its own."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

import engine
from benchmarks import phonetisaurus
from benchmarks.corpora import CORPORA
from engine.core.tokenizer import tokenize

ARCHIMOB = CORPORA["archimob"]
PASSAGE = 25
PASSAGES = 21


def beside_phonetisaurus(corpora: Path) -> dict[str, Any]:
    raw = corpora / "archimob" / "raw.txt"
    lines = raw.read_text("utf-8").splitlines()
    with tempfile.TemporaryDirectory() as scratch:
        model, tenth = Path(scratch, "model"), Path(scratch, "tenth.txt")
        tenth.write_text("\n".join(lines[::10]), "utf-8")
        return {
            "fit": _fit(corpora / "archimob" / "train.tsv", model, corpora),
            "normalize": _command("normalize", model, raw),
            "normalize_tenth": _command("normalize", model, tenth),
            "passage": _passages(engine.load(model), lines),
            "model_megabytes": sum(path.stat().st_size for path in model.iterdir()) / 1e6,
            "phonetisaurus": phonetisaurus.measure(
                ARCHIMOB.read(corpora, "train"), " ".join(lines).split()
            ),
        }


def at_ten_times(corpora: Path) -> dict[str, Any]:
    """No gold is that large, so the raw interviews stand in, as `lookup` normalizes them."""
    train = ARCHIMOB.read(corpora, "train")
    raw = (corpora / "archimob" / "raw.txt").read_text("utf-8").splitlines()
    messages = [line.split() for line in raw]
    suggested = engine.fit(train, system="lookup").suggest(messages)
    pairs = [example.pairs() for example in train] * 3 + [
        [(token, suggestion.unit.target) for token, suggestion in zip(*both, strict=True)]
        for both in zip(messages, suggested, strict=True)
    ]
    with tempfile.TemporaryDirectory() as scratch:
        large = Path(scratch, "large.tsv")
        rows = ("".join(f"{source}\t{target}\n" for source, target in message) for message in pairs)
        large.write_text("\n".join(rows), "utf-8")
        return {"tokens": sum(map(len, pairs)), **_fit(large, Path(scratch, "model"), corpora)}


def _fit(train: Path, model: Path, corpora: Path) -> dict[str, float]:
    texts = [f"--text={path}" for path in ARCHIMOB.word_lists(corpora)]
    return _command("fit", train, "--language", ARCHIMOB.language, "--output", model, *texts)


def _command(*arguments: str | Path) -> dict[str, float]:
    command = [sys.executable, "-m", "normapp", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    # Linux counts the peak in KiB; Phonetisaurus runs nowhere else.
    return {"seconds": usage.ru_utime + usage.ru_stime, "gigabytes": usage.ru_maxrss * 1024 / 1e9}


def _passages(model: engine.Model, lines: list[str]) -> dict[str, float]:
    """Median times of the first passages that the model sees, taken from all over the corpus."""
    clock, cpu = [], []
    for start in range(0, len(lines) - PASSAGE, len(lines) // PASSAGES):
        passage = [tokenize(line) for line in lines[start : start + PASSAGE]]
        before = time.perf_counter(), time.process_time()
        model.suggest(passage)
        clock.append(time.perf_counter() - before[0])
        cpu.append(time.process_time() - before[1])
    return {"milliseconds": 1000 * median(clock), "cpu_milliseconds": 1000 * median(cpu)}
