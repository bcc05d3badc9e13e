"""Rebuilds the tables of Lusetti et al. (2018) and Ljubešić et al. (2016) on public corpora."""

import argparse
import json
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean
from typing import Any

import engine
from benchmarks import phonetisaurus
from benchmarks.corpora import CORPORA, JUNK, Corpus, predict
from benchmarks.papers import tables
from engine import Example
from engine.ed.ensemble import Ensemble
from engine.ed.model import Ed
from engine.evaluation.baselines import baselines
from engine.evaluation.comparison import compare

render = tables.render

# A system, and the text it gets beside the gold: the word list, or that and the running text.
RUNS = (
    ("csmt", ""),
    ("csmt", " + words"),
    ("csmt", " + extra"),
    ("csmt-segment", ""),
    ("csmt-segment", " + extra"),
    ("hybrid", " + extra"),
)
# The language models of each row built on the ensemble.
ED_ROWS = {
    "ed-ensemble": (),
    "ed + gold words": ("words of gold",),
    "ed-lm": ("words of gold", "characters of gold"),
    "ed + extra characters": ("characters of text",),
    "ed + extra words + gold words": ("words of gold", "words of text"),
    "ed + extra characters + gold words": ("characters of text", "words of gold"),
}
# cSMTiser's CPU seconds with the word list, over those of Phonetisaurus on the same machine.
CSMTISER_YARDSTICKS = 990 / 9.2

# A row's `output`, one string per gold unit, and what was measured on the way.
Rows = dict[str, dict[str, Any]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", nargs="+", choices=list(tables.TESTS), help="corpora")
    slow = ("ed", "csmt-segment", "hybrid")
    parser.add_argument("--without", nargs="+", choices=slow, default=(), help="systems to skip")
    parser.add_argument("--keep", type=Path, help="a folder of finished runs, to resume from")


def run(
    corpora: Path,
    only: Sequence[str] | None = None,
    without: Sequence[str] = (),
    keep: Path | None = None,
) -> dict[str, Any]:
    return {
        name: _measure(Experiment(CORPORA[name], corpora, keep), without)
        for name in only or tables.TESTS
    }


@dataclass
class Experiment:
    corpus: Corpus
    corpora: Path
    keep: Path | None
    rows: Rows = field(default_factory=dict)

    def __post_init__(self) -> None:
        splits = ("train", "dev", "test")
        self.train, self.dev, self.test = (self.corpus.read(self.corpora, s) for s in splits)
        words, text = self.corpus.word_lists(self.corpora), self.corpus.running_texts(self.corpora)
        if not words or not text:
            sys.exit(f"{self.corpora / 'standard'} lacks the extra text for {self.corpus.name}.")
        self.texts = {"": [], " + words": words, " + extra": words + text}

    def add(self, name: str, work: Callable[[], Rows]) -> None:
        kept = self.keep and self.keep / f"{self.corpus.name} {name}.json"
        if kept and kept.exists():
            self.rows |= json.loads(kept.read_bytes())
            return
        print(f"{self.corpus.name}: {name}", file=sys.stderr)
        rows = work()
        self.rows |= rows
        if kept:
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_text(json.dumps(rows))

    def add_system(self, system: str, extra: str) -> None:
        self.add(system + extra, lambda: {system + extra: self.fit(system, extra)[1]})

    def fit(self, system: str, extra: str) -> tuple[engine.Model, dict[str, Any]]:
        started = time.process_time()
        model = engine.fit(
            self.train,
            language=self.corpus.language,
            dev=self.dev,
            texts=self.texts[extra],
            system=system,
        )
        trained = time.process_time()
        output = predict(model, self.test)
        tokens = sum(len(example.tokens) for example in self.test)
        return model, {
            "output": output,
            "fit_seconds": trained - started,
            "tokens_per_second": tokens / (time.process_time() - trained),
            "weights": model.settings().get("weights"),
        }

    def encoder_decoders(self) -> Rows:
        """Train the five networks once; every row tunes its own weights on top of them."""
        full, row = self.fit("ed-lm", " + extra")
        assert isinstance(full, Ed)
        rows = {"ed-lm + extra": row}
        alphabet, members = full.ensemble.alphabet, full.ensemble.members
        variants = {f"ed {n}": Ed(Ensemble(alphabet, [m])) for n, m in enumerate(members, 1)}
        for name, models in ED_ROWS.items():
            variants[name] = Ed(
                full.ensemble, [s for s in full.scorers if s.name.startswith(models)]
            )
        for name, model in variants.items():
            model.unprotect(self.train)
            if model.scorers:
                model.tune(self.dev)
            rows[name] = {
                "output": predict(model, self.test),
                "weights": model.settings()["weights"],
            }
        return rows

    def compare(self, a: str, b: str) -> dict[str, Any]:
        """Test two rows against each other, on the corpus's main score and without junk gold."""
        gold, outputs_a, outputs_b = [], [], []
        for example, *outputs in zip(
            self.test, *(self.rows[n]["output"] for n in (a, b)), strict=True
        ):
            rows = [row for row in zip(example.pairs(), *outputs, strict=True) if row[0][1] != JUNK]
            gold.append(Example.from_pairs(*(pair for pair, _, _ in rows)))
            outputs_a.append(Example.from_pairs(*((pair[0], o) for pair, o, _ in rows)).units)
            outputs_b.append(Example.from_pairs(*((pair[0], o) for pair, _, o in rows)).units)
        result = compare(gold, outputs_a, outputs_b)
        score = "character_error_rate" if self.corpus.historical else "accuracy"
        return {"a": a, "b": b, "p": result["p_values"][score], "outcomes": result["outcomes"]}


def _measure(experiment: Experiment, without: Sequence[str]) -> dict[str, Any]:
    corpus, test = experiment.corpus, experiment.test
    for name, messages in baselines(test, experiment.train, keep_units=True).items():
        experiment.rows[name] = {"output": [[unit.target for unit in m] for m in messages]}
    if not corpus.historical and "ed" not in without:
        experiment.add("ed", experiment.encoder_decoders)
    for system, extra in RUNS:
        if system not in without:
            experiment.add_system(system, extra)

    rows = {
        name: corpus.score(test, row["output"]) | {k: v for k, v in row.items() if k != "output"}
        for name, row in experiment.rows.items()
    }
    if members := [row["accuracy"] for name, row in rows.items() if name[3:].isdigit()]:
        rows["ed"] = {"accuracy": mean(members)}
    result: dict[str, Any] = {
        "rows": rows,
        "tests": [
            experiment.compare(a, b)
            for a, b in tables.TESTS[corpus.name]
            if a in rows and b in rows
        ],
    }
    if corpus.name == "bohoric":
        yardstick = phonetisaurus.measure(experiment.train)["fit_seconds"]
        ours = rows["csmt + words"]["fit_seconds"] / yardstick
        result |= {"phonetisaurus_seconds": yardstick, "speed_up": CSMTISER_YARDSTICKS / ours}
    return result
