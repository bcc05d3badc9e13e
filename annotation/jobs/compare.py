"""Scores rivals on the same gold. Params: two `models` by id, or `systems` to train first.

The result has a row per rival, tested against the best one, and the first paper's analysis of
one pair: the two models, or the two best systems.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import engine
from annotation.errors import Refusal
from annotation.jobs.attempt import Attempt
from annotation.jobs.fitting import stage, standard_texts, training_data
from annotation.jobs.loading import read_model, suggest_all
from annotation.models.learning import Basis
from annotation.selectors.training import gold_data
from engine.evaluation import significance
from engine.evaluation.baselines import baselines
from engine.evaluation.comparison import compare
from engine.evaluation.counts import Predictions, count
from engine.evaluation.errors import CONTEXT
from engine.evaluation.report import SYSTEM_LABELS
from engine.evaluation.scores import score

LISTED_DIFFERENCES = 5000


@dataclass(frozen=True, slots=True)
class Rival:
    predicted: Predictions
    facts: dict[str, Any]


def run(attempt: Attempt) -> None:
    of_systems = "systems" in attempt.params
    data = training_data(attempt) if of_systems else gold_data(attempt.corpus)
    basis, scored, learned = data.for_scoring()
    scored = scored if of_systems else data.unseen(scored)
    gold, train = list(scored.values()), list(learned.values())
    if not gold or (basis == Basis.CROSS_FITTED and not of_systems):
        raise Refusal("There is no dev or test gold to compare them on yet.")
    if of_systems:
        dev = list(data.dev.values()) if basis == Basis.TEST else []
        with standard_texts(attempt.corpus, data) as texts:
            rivals = list(_systems(attempt, gold, train, dev=dev, texts=texts))
        pair = sorted(rivals, key=lambda rival: -score(gold, rival.predicted)["accuracy"])[:2]
    else:
        rivals = pair = list(_models(attempt, gold))

    attempt.progress(0.97, "Testing the differences")
    result = {
        "tokens": sum(len(example.tokens) for example in gold),
        "trained_here": of_systems,
        "rows": _rows(gold, rivals),
        "references": [
            {"name": SYSTEM_LABELS[name], "scores": significance.estimates(count(gold, units))}
            for name, units in baselines(gold, train).items()
        ],
        "pair": _pair(gold, list(scored), *pair),
    }
    title = ", ".join(rival.facts["name"] for rival in rivals)
    with attempt.fenced():
        comparison = attempt.corpus.comparisons.create(title=title, basis=basis, result=result)
        attempt.finish(comparison=comparison.pk)


def _models(attempt: Attempt, gold: list[engine.Example]) -> Iterator[Rival]:
    for index, pk in enumerate(attempt.params["models"]):
        version = attempt.corpus.model_versions.filter(pk=pk).first()
        if version is None:
            raise Refusal("One of the two models has been deleted.")
        model = read_model(version.stored_folder())
        name = f"Model {version.number}"
        tick = stage(attempt, index * 0.48, (index + 1) * 0.48, f"Running model {version.number}")
        yield _scored(name, model, gold, tick, uploaded=version.uploaded)


def _systems(
    attempt: Attempt, gold: list[engine.Example], train: list[engine.Example], **extras: Any
) -> Iterator[Rival]:
    systems = attempt.params["systems"]
    for index, system in enumerate(systems):
        start, middle, end = (0.96 * (index + at) / len(systems) for at in (0, 0.9, 1))
        progress = partial(_fit_progress, attempt, start, middle, system)
        language = attempt.corpus.language
        model = engine.fit(train, language=language, system=system, progress=progress, **extras)
        yield _scored(system, model, gold, stage(attempt, middle, end, f"{system}: Normalizing"))


def _fit_progress(
    attempt: Attempt, start: float, end: float, system: str, done: float, step: str
) -> None:
    stage(attempt, start, end, f"{system}: {step}")(done)


def _scored(
    name: str,
    model: engine.Model,
    gold: list[engine.Example],
    tick: Callable[[float], None],
    *,
    uploaded: bool = False,
) -> Rival:
    started = time.perf_counter()
    predicted = suggest_all(model, (example.tokens for example in gold), tick)
    speed = sum(len(example.tokens) for example in gold) / (time.perf_counter() - started)
    facts = {"name": name, "uploaded": uploaded, "tokens_per_second": round(speed)}
    return Rival(predicted, facts | {"manifest": model.manifest})


def _rows(gold: list[engine.Example], rivals: list[Rival]) -> list[dict[str, Any]]:
    counts = [count(gold, rival.predicted) for rival in rivals]
    scores = [significance.estimates(rows) for rows in counts]
    best = max(range(len(rivals)), key=lambda index: scores[index]["accuracy"]["value"])
    return [
        rival.facts
        | {"best": index == best, "scores": scores[index]}
        | {"p_values": significance.p_values(counts[index], counts[best])}
        for index, rival in enumerate(rivals)
    ]


def _pair(gold: list[engine.Example], ids: list[int], a: Rival, b: Rival) -> dict[str, Any]:
    found = compare(gold, a.predicted, b.predicted)
    differences = []
    for difference in found["differences"][:LISTED_DIFFERENCES]:
        tokens = gold[difference["message"]].tokens
        before, after = tokens[: difference["start"]], tokens[difference["end"] :]
        context = {"before": " ".join(before[-CONTEXT:]), "after": " ".join(after[:CONTEXT])}
        differences.append({**difference, **context, "message": ids[difference["message"]]})
    return {
        "a": a.facts["name"],
        "b": b.facts["name"],
        "p_values": found["p_values"],
        "outcomes": found["outcomes"],
        "differences": differences,
        "all_differences": len(found["differences"]),
    }
