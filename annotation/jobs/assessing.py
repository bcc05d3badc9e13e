"""Makes a model's report from the best held-out gold that its corpus has."""

from collections.abc import Callable, Mapping
from typing import Any

import engine
from annotation.jobs.loading import suggest_all
from annotation.models import Evaluation, Mistake
from annotation.models.learning import Basis
from annotation.selectors.training import GoldData
from engine.evaluation.baselines import most_frequent
from engine.evaluation.report import evaluate
from engine.evaluation.scores import score
from engine.evaluation.statistics import corpus_statistics
from engine.hybrid.word_lists import lemmas
from engine.languages import standard_language
from engine.memory import Memory


def assess(
    model: engine.Model,
    data: GoldData,
    cross_fitted: Mapping[int, list[engine.Suggestion]],
    language: str,
    tick: Callable[[float], None],
) -> tuple[Evaluation, list[Mistake]]:
    """Unsaved rows. `cross_fitted` is by message id, and empty if the model has none."""
    everything = [
        e for part in (data.train, data.left_out, data.dev, data.test) for e in part.values()
    ]
    statistics = dict(corpus_statistics(everything)) if everything else {}
    basis, scored, learned = data.for_scoring()
    if basis == Basis.NONE or (basis == Basis.CROSS_FITTED and not cross_fitted):
        return Evaluation(basis=Basis.NONE, statistics=statistics), []

    gold, train = list(scored.values()), list(learned.values())
    units_given = basis == Basis.CROSS_FITTED
    if units_given:
        predicted = [cross_fitted[pk] for pk in scored]
    else:
        predicted = suggest_all(model, (example.tokens for example in gold), tick)
    forms = lemmas(standard_language(language))

    def is_word(word: str) -> bool:
        return word in forms or word.capitalize() in forms

    report: dict[str, Any] = dict(
        evaluate(gold, predicted, train, keep_units=units_given, is_word=is_word)
    )
    if not units_given and any(report["merges"].values()):
        report["units_given"] = _with_units_given(model, gold, train, lambda _: tick(1))

    ids = list(scored)
    mistakes = [
        Mistake(message_id=ids[error["message"]], **{f: error[f] for f in Mistake.FINDINGS})
        for error in report.pop("errors")
    ]
    del report["error_types"]
    evaluation = Evaluation(
        basis=basis,
        tokens=report["size"]["tokens"],
        accuracy=report["scores"]["model"]["accuracy"]["value"],
        lookup_accuracy=report["scores"]["lookup"]["accuracy"]["value"],
        report=report,
        statistics=statistics,
    )
    return evaluation, mistakes


def _with_units_given(
    model: engine.Model,
    gold: list[engine.Example],
    train: list[engine.Example],
    tick: Callable[[float], None],
) -> dict[str, float]:
    """Accuracy by unit when the gold's boundaries are given, which is what papers report."""
    sources = ([source for source, _ in example.pairs()] for example in gold)
    predicted = [
        [engine.Unit(u.start, u.end, s.unit.target) for u, s in zip(e.units, found, strict=True)]
        for e, found in zip(gold, suggest_all(model, sources, tick, merges=False), strict=True)
    ]
    return {
        "model": score(gold, predicted)["unit_accuracy"],
        "lookup": score(gold, most_frequent(gold, Memory.of(train)))["unit_accuracy"],
    }
