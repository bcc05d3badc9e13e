"""Trains with default settings on each corpus and scores its test set."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import numpy as np

import engine
from benchmarks.corpora import CORPORA, Corpus, predict, sample, sources
from engine import Example, Model
from engine.evaluation.confidence import calibration
from engine.evaluation.scores import score

SEEDS = (0, 1, 2)


@dataclass(frozen=True, slots=True)
class Experiment:
    corpus: str
    measure: str
    floor: float | None = None
    target: float | None = None
    tokens: int | None = None
    """If set, training takes a random sample of that size, once for each of `SEEDS`."""


EXPERIMENTS = {
    f"{e.corpus}-{e.tokens}" if e.tokens else e.corpus: e
    for e in (
        Experiment("archimob", "accuracy", 92.5, 94.0),
        Experiment("bohoric", "accuracy", 95.4, 96.5),
        Experiment("gaj", "accuracy", 97.0, 97.6),
        Experiment("ridges", "accuracy", 91.8, 93.0),
        Experiment("janes", "accuracy"),
        Experiment("tweets-sl", "error_reduction", 73, 80),
        Experiment("tweets-de", "error_reduction", 58, 66),
        Experiment("tweets-nl", "error_reduction", 52, 64),
        Experiment("archimob", "accuracy", 67, 72, tokens=500),
        Experiment("archimob", "accuracy", 85, 87, tokens=5000),
        Experiment("ridges", "accuracy", 80, 84, tokens=500),
    )
}


def measure(experiment: Experiment, corpora: Path) -> dict[str, float]:
    corpus = CORPORA[experiment.corpus]
    train, test = corpus.read(corpora, "train"), corpus.read(corpora, "test")
    runs = []
    for seed in SEEDS if experiment.tokens else SEEDS[:1]:
        gold = sample(train, experiment.tokens, seed) if experiment.tokens else train
        texts = corpus.word_lists(corpora)
        model = engine.fit(gold, language=corpus.language, texts=texts, seed=seed)
        lookup = corpus.score(test, predict(engine.fit(gold, system="lookup"), test))
        runs.append({"lookup": lookup[experiment.measure], **_with_units(model, corpus, test)})
        if not experiment.tokens and model.manifest["settings"]["proposes_merges"]:
            runs[-1] |= _on_raw_tokens(model, test)
    return {name: mean(run[name] for run in runs) for name in runs[0]}


def _with_units(model: Model, corpus: Corpus, test: Sequence[Example]) -> dict[str, float]:
    """The published scores, then how far the candidates and probabilities can be trusted."""
    messages = model.suggest(sources(test), merges=False)
    rows = [
        (target, suggestion)
        for example, message in zip(test, messages, strict=True)
        for (source, target), suggestion in zip(example.pairs(), message, strict=True)
        if corpus.is_scored(source, target)
    ]
    right = np.array([suggestion.unit.target == target for target, suggestion in rows])
    confidence = np.array([suggestion.confidence for _, suggestion in rows])
    least_sure = np.argsort(confidence, kind="stable")[: len(rows) // 5]
    return corpus.score(test, [[s.unit.target for s in message] for message in messages]) | {
        "top_3": 100 * mean(target in [c.target for c in s.candidates[:3]] for target, s in rows),
        "calibration_error": calibration(confidence, right)["expected_error"],
        "errors_in_least_sure_fifth": float(100 * (~right[least_sure]).sum() / (~right).sum()),
    }


def _on_raw_tokens(model: Model, test: Sequence[Example]) -> dict[str, float]:
    tokens = [example.tokens for example in test]
    merged, apart = (score(test, model.suggest(tokens, merges=merges)) for merges in (True, False))
    return {
        "gold_merges": sum(u.end - u.start > 1 for example in test for u in example.units),
        "merge_precision": merged["merge_precision"],
        "merge_recall": merged["merge_recall"],
        "tokens_with_merges": merged["accuracy"],
        "tokens_without_merges": apart["accuracy"],
    }
