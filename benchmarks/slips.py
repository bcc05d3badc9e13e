"""Plants slips in gold, imports it, trains, and counts those that the consistency page finds."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import django

import engine
from benchmarks.corpora import CORPORA
from benchmarks.planting import plant
from benchmarks.slip_weights import fit_weights
from benchmarks.stack import NORMAPP, environment

SLIPS = 20
ROWS = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--corpus", choices=CORPORA, default="archimob")
    parser.add_argument("--seed", type=int, default=2, help="decides where the slips go")
    parser.add_argument("--weights", action="store_true", help="fit the ranking's weights instead")


def run(
    corpora: Path, corpus: str = "archimob", seed: int = 2, weights: bool = False
) -> dict[str, Any]:
    gold, language = CORPORA[corpus].read(corpora, "train"), CORPORA[corpus].language
    if weights:
        held_out = engine.fit(gold, language=language).held_out or []
        return {"weights": fit_weights(gold, held_out, language)}
    flawed, planted = plant(gold, SLIPS, seed)
    rows = _consistency_page(flawed, language)
    slips = [
        {
            "kind": slip.kind,
            "row": rows.get((slip.example, gold[slip.example].units[slip.unit].start)),
        }
        for slip in planted
    ]
    return {
        "corpus": corpus,
        "seed": seed,
        "units": sum(len(example.units) for example in gold),
        "planted": len(slips),
        "in_first_100_rows": sum(isinstance(s["row"], int) and s["row"] <= ROWS for s in slips),
        "slips": slips,
    }


def _consistency_page(gold: Sequence[engine.Example], language: str) -> dict[tuple[int, int], int]:
    """Each finding's row, from 1, by its example and first token."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "gold.tsv"
        blocks = ("".join(f"{source}\t{target}\n" for source, target in e.pairs()) for e in gold)
        file.write_text("\n".join(blocks), "utf-8")
        os.environ.update(environment(Path(folder) / "home", {"DATABASE_URL": "", "REDIS_URL": ""}))
        for command in (
            ["import", str(file), "--language", language, "--split", "train"],
            ["train"],
        ):
            subprocess.run([*NORMAPP, *command, "--corpus", "gold"], check=True, stdout=sys.stderr)

        django.setup()
        from annotation.models import Corpus
        from annotation.selectors.findings import findings

        corpus = Corpus.objects.get()
        messages = list(corpus.messages.order_by("pk"))
        if [tuple(message.tokens) for message in messages] != [e.tokens for e in gold]:
            raise SystemExit("The import cut this corpus into other messages.")
        example = {message.pk: index for index, message in enumerate(messages)}
        places = (finding.place for finding in findings(corpus))
        return {(example[p.message], p.start): row for row, p in enumerate(places, 1)}


def render(result: dict[str, Any]) -> str:
    if "weights" in result:
        return "\n".join(f"{kind}: {weights}" for kind, weights in result["weights"].items())
    rows: dict[str, list[str]] = {}
    for slip in sorted(result["slips"], key=lambda slip: slip["row"] or float("inf")):
        rows.setdefault(slip["kind"], []).append(str(slip["row"] or "not listed"))
    return "\n".join(
        [
            f"{result['in_first_100_rows']} of {result['planted']} slips planted in"
            f" {result['units']:,} units of {result['corpus']} are in the first {ROWS} rows.",
            "",
            "| Kind | Rows |",
            "|---|---|",
            *(f"| {kind} | {', '.join(found)} |" for kind, found in rows.items()),
        ]
    )
