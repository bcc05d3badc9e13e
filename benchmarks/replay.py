"""Annotates archimob's training set from an empty corpus, and counts the corrections it takes.

A simulated person turns every suggestion into the gold. Suggestions, live memory, the order of
passages, retraining and promotion are the product's own rules.
"""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

import engine
from benchmarks.corpora import CORPORA
from benchmarks.markdown import table
from engine import Candidate, Example, Suggestion, Unit
from engine.core.live_memory import with_recent
from engine.core.tokenizer import is_protected
from engine.core.units import lookup_key
from engine.evaluation.counts import verdicts
from engine.evaluation.scores import score
from engine.memory import Memory
from engine.retraining.promotion import Trial, tokens_right
from engine.retraining.schedule import next_training
from engine.retraining.teaching import RANKED_PASSAGES, teaching_order

CORPUS = CORPORA["archimob"]
PASSAGE_MESSAGES = 25
ORDERS = ("teaching", "document")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--order", choices=ORDERS, default=ORDERS[0])
    parser.add_argument("--tokens", type=int, help="stop after so many tokens")
    parser.add_argument("--system", choices=engine.SYSTEMS, default=engine.DEFAULT_SYSTEM)
    parser.add_argument("--plot", type=Path, help="write the two curves to this SVG file")


@dataclass
class Annotation:
    """A corpus on its way: the gold so far, the live model, and the decisions since."""

    messages: Sequence[Example]
    system: str
    gold: dict[int, Example] = field(default_factory=dict)
    live: engine.Model | None = None
    estimates: dict[int, int] = field(default_factory=dict)
    learned: dict[str, Counter[str]] = field(default_factory=dict)
    recent: dict[str, list[tuple[str, str]]] = field(default_factory=lambda: defaultdict(list))

    def annotate(self, passage: Sequence[int]) -> Iterator[int]:
        """Yield each message's number of gold units that were not proposed."""
        tokens = [self.messages[index].tokens for index in passage]
        suggested = self.live.suggest(tokens) if self.live else [*map(_unchanged, tokens)]
        for index, suggestions in zip(passage, suggested, strict=True):
            example = self.gold[index] = self.messages[index]
            proposed = [self._proposed(example, suggestion) for suggestion in suggestions]
            yield verdicts(example.units, proposed).count(False)
            for source, target in example.pairs():
                self.recent[lookup_key(source)].append((source, target))

    def _proposed(self, example: Example, suggestion: Suggestion) -> Unit:
        source = example.source(suggestion.unit)
        key = lookup_key(source)
        ranked = with_recent(
            source, suggestion.candidates, self.recent[key], self.learned.get(key, {})
        )
        target = source if is_protected(source) else ranked[0].target
        return Unit(suggestion.start, suggestion.end, target)

    def retrain(self) -> engine.Model:
        """With no dev gold in the corpus, cross-fitted estimates decide on promotion."""
        gold = dict(sorted(self.gold.items()))
        model = engine.fit(list(gold.values()), language=CORPUS.language, system=self.system)
        estimates = tokens_right(gold, model.held_out) if model.held_out else {}
        if Trial.of(gold, estimates, self.estimates).passed:
            self.live, self.estimates = model, estimates
            self.learned = Memory.of(gold.values()).folded(lookup_key, str)
            self.recent.clear()
        return model

    def by_teaching(self, waiting: list[range]) -> list[range]:
        numbers: dict[str, int] = defaultdict(lambda: len(numbers))

        def words(indices: Any) -> Any:
            tokens = (token for index in indices for token in self.messages[index].tokens)
            return np.array([numbers[lookup_key(token)] for token in tokens], dtype=np.int64)

        passages = {p.start: p for p in sorted(waiting, key=lambda passage: passage.start)}
        open_words = {start: words(passage) for start, passage in passages.items()}
        first = teaching_order(open_words, set(words(self.gold)), RANKED_PASSAGES)
        return [passages.pop(start) for start in first] + list(passages.values())


def _unchanged(tokens: Sequence[str]) -> list[Suggestion]:
    return [Suggestion(i, i + 1, (Candidate(token, 0.5),)) for i, token in enumerate(tokens)]


def _lookup_corrections(memory: Memory, example: Example) -> int:
    """A memory that gives a word's most frequent normalization, and learns after the message."""
    proposed = [
        Unit(i, i + 1, memory[token].most_common(1)[0][0] if token in memory else token)
        for i, token in enumerate(example.tokens)
    ]
    for source, target in example.pairs():
        memory.add(source, target, 1)
    return verdicts(example.units, proposed).count(False)


def replay(
    train: Sequence[Example], dev: Sequence[Example], order: str, system: str, limit: int | None
) -> dict[str, Any]:
    """`dev` only measures each model; it takes no part in the annotation."""
    annotation, memory = Annotation(train, system), Memory()
    starts = range(0, len(train), PASSAGE_MESSAGES)
    waiting = [range(start, min(start + PASSAGE_MESSAGES, len(train))) for start in starts]
    totals = {"tokens": 0, "corrections": 0, "lookup_corrections": 0}
    curve, models = [dict(totals)], []
    due = next_training(0)
    while waiting and not (limit and totals["tokens"] >= limit):
        passage = waiting.pop(0)
        totals["corrections"] += sum(annotation.annotate(passage))
        for example in (train[index] for index in passage):
            totals["tokens"] += len(example.tokens)
            totals["lookup_corrections"] += _lookup_corrections(memory, example)
        curve.append(dict(totals))
        if waiting and totals["tokens"] >= due:
            model, due = annotation.retrain(), next_training(totals["tokens"])
            accuracy = score(dev, model.suggest([example.tokens for example in dev]))["accuracy"]
            models.append(totals | {"live": model is annotation.live, "dev_accuracy": accuracy})
            print(order, models[-1], file=sys.stderr)
            if order == "teaching":
                waiting = annotation.by_teaching(waiting)
    return {"order": order, "system": system, **totals, "models": models, "curve": curve}


def run(
    corpora: Path,
    order: str = ORDERS[0],
    tokens: int | None = None,
    system: str = engine.DEFAULT_SYSTEM,
    plot: Path | None = None,
) -> dict[str, Any]:
    train, dev = CORPUS.read(corpora, "train"), CORPUS.read(corpora, "dev")
    result = replay(train, dev, order, system, tokens)
    if plot:
        plot.write_text(draw_curves(result["curve"]), "utf-8")
    return result | {"share": 100 * result["corrections"] / result["lookup_corrections"]}


def draw_curves(curve: list[dict[str, int]]) -> str:
    from annotation.views.charts import Chart, palette
    from annotation.views.plotting import draw

    names = {"corrections": "normapp", "lookup_corrections": "Lookup that learns at once"}
    series = {label: [point[name] for point in curve] for name, label in names.items()}
    chart = Chart("", "Tokens done", "Corrections", [point["tokens"] for point in curve], series)
    colours = palette(Path(__file__).parents[1] / "static/css/theme.css", "light")
    return draw(chart, colours, background=colours["surface"])


def render(result: dict[str, Any]) -> str:
    header = ("Tokens done", "Corrections", "With lookup", "New model on dev, %", "Verdict")
    rows = [
        [f"{model[name]:,}" for name in ("tokens", "corrections", "lookup_corrections")]
        + [f"{model['dev_accuracy']:.2f}", "live" if model["live"] else "held back"]
        for model in result["models"]
    ]
    return "\n".join(
        [
            table(header, rows),
            "",
            f"{result['system']} in {result['order']} order, {result['tokens']:,} tokens",
            f"corrections: {result['corrections']}",
            f"lookup_corrections: {result['lookup_corrections']}",
            f"share: {result['share']:.1f} % (at most 60 %; the target is 50 %)",
        ]
    )
