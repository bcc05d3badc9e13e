"""A corpus of 763,650 messages on SQLite and on PostgreSQL, at a tenth of the size and in full."""

import argparse
import contextlib
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks import services
from benchmarks.markdown import table
from benchmarks.scale.corpus import write_corpus
from benchmarks.stack import NORMAPP, environment

DATABASES = ("sqlite", "postgresql")
FORMATS = ("tsv", "tei")
# On how many databases each function of `stages` runs at once. What has a time limit runs alone.
STAGES = {"importing": 1, "preparing": 2, "serving": 1, "exporting": 2}
LIMITS = {
    "import_minutes": 10,
    "import_peak_mb": 500,
    "open_passage_p95_ms": 100,
    "save_p95_ms": 50,
    "save_during_import_p95_ms": 250,
    "failed_saves": 0,
    "concordance_p95_ms": 200,
    "slowest_page_p95_ms": 500,
    "export_peak_mb": 500,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--fraction", type=float, default=1, help="of the full size (default: 1)")
    parser.add_argument("--database", choices=DATABASES, help="default: both")
    parser.add_argument("--no-tenth", action="store_true", help="skip the run at a tenth")
    parser.add_argument("--model", type=Path, help="default: one fitted on archimob/dev.tsv")
    parser.add_argument(
        "--whole",
        nargs="*",
        choices=FORMATS,
        default=FORMATS,
        help="the formats in which every message is exported, besides the gold (default: both)",
    )
    parser.add_argument(
        "--normalize-tokens",
        type=int,
        default=200_000,
        help="how many to time with one worker and with two (default: 200,000; 0 for all)",
    )


def run(
    corpora: Path | None,
    fraction: float = 1,
    database: str | None = None,
    no_tenth: bool = False,
    model: Path | None = None,
    whole: Sequence[str] = FORMATS,
    normalize_tokens: int = 200_000,
) -> dict[str, Any]:
    assert corpora
    databases = [database] if database else list(DATABASES)
    if "postgresql" in databases and not services.available():
        print("PostgreSQL or Redis is not installed, so it is left out.", file=sys.stderr)
        databases.remove("postgresql")
    start = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="normapp-scale-") as scratch:
        if model is None:
            model = Path(scratch, "model")
            fit = ["fit", corpora / "archimob" / "dev.tsv", "--language", "de", "--output", model]
            subprocess.run([*NORMAPP, *map(str, fit)], check=True, stdout=sys.stderr)

        def at(size: float, *options: str) -> dict[str, Any]:
            files = Path(scratch, f"files-{size}")
            write_corpus(corpora, files, size)
            arguments = [str(corpora), str(files), str(model), str(size), *options]
            return _measure(databases, [*arguments, "--whole", *whole])

        result = at(fraction, f"--normalize={normalize_tokens}")
        result |= {} if no_tenth else {"tenth": at(fraction / 10)}
    return result | {"minutes": round((time.monotonic() - start) / 60, 1)}


def _measure(databases: list[str], arguments: list[str]) -> dict[str, Any]:
    """Each stage in a process of its own, because Django reads its settings once."""

    def run_stage(stage: str, env: dict[str, str]) -> dict[str, Any]:
        command = [sys.executable, "-P", "-m", "benchmarks.scale", stage, *arguments]
        return json.loads(subprocess.check_output(command, env=env))

    result: dict[str, Any] = {name: {} for name in databases}
    with contextlib.ExitStack() as stack:
        envs = [stack.enter_context(_installation(name)) for name in databases]
        for stage, at_once in STAGES.items():
            with ThreadPoolExecutor(at_once) as pool:
                figures = pool.map(partial(run_stage, stage), envs)
                for name, found in zip(databases, figures, strict=True):
                    result[name] |= found
    return result


@contextlib.contextmanager
def _installation(database: str) -> Iterator[dict[str, str]]:
    """The environment of an empty one."""
    with contextlib.ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="normapp-scale-")))
        env = {"DATABASE_URL": "", "REDIS_URL": "", "PYTHONPATH": str(Path(__file__).parents[2])}
        if database == "postgresql":
            env["DATABASE_URL"] = stack.enter_context(services.postgresql())
            env["REDIS_URL"] = stack.enter_context(services.Redis()).url
        yield environment(home, env)


def render(result: dict[str, Any]) -> str:
    columns = {name: result[name] for name in DATABASES if name in result}
    columns |= {f"{name}, a tenth": figures for name, figures in result.get("tenth", {}).items()}
    keys = [k for k, value in next(iter(columns.values())).items() if not isinstance(value, dict)]
    rows = ([k, LIMITS.get(k, ""), *(c.get(k, "") for c in columns.values())] for k in keys)
    return table(["", "limit", *columns], rows)
