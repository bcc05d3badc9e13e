"""The `csmt` system, which translates each token alone."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from rapidfuzz.distance import Levenshtein

from engine.alignment import Chunks, align
from engine.core.units import Example
from engine.csmt.decoder import BEAM, Decoder
from engine.csmt.phrases import LONGEST, Aligned, PhraseTable, extract
from engine.lm.model import LanguageModel, max_order
from engine.training import Tick, Training
from engine.tuning.data import Lines, standard_texts, tuning_split
from engine.tuning.loglinear import LogLinear, Output
from engine.tuning.mert import Features, Weight

PHRASE_FEATURES = (
    Weight("target given source", 1.0, 1.0, 1.0),
    Weight("source given target", 0.5, high=4),
    Weight("target given source, by character", 0.1, -2, 4),
    Weight("source given target, by character", 0.1, -2, 4),
    Weight("phrases", -1.0, -4, 4),
    Weight("characters", 0.5, -4, 8),
)
DEPARTURES = (
    "Characters are aligned monotonically by hard EM, not by GIZA++.",
    "Phrase counts are discounted by a half.",
    "MERT minimizes character errors in at most five iterations.",
    "Links, emoji and punctuation that the gold never changes are copied.",
)

Alignments = Mapping[tuple[str, str], Chunks | None]


class Csmt(LogLinear):
    """The first language model is the gold's; each extra text adds one."""

    ORDER = 7
    N_BEST = 20

    def __init__(self, table: PhraseTable, models: Sequence[LanguageModel]) -> None:
        names = ["gold", *(f"text {number}" for number in range(1, len(models)))]
        fluency = [
            Weight(f"characters of {name}", 0.5 if name == "gold" else 0.3 / (len(names) - 1), 0, 4)
            for name in names
        ]
        super().__init__([*fluency, *PHRASE_FEATURES])
        self.table = table
        self.models = models

    @classmethod
    def train(cls, training: Training) -> Self:
        texts = standard_texts(training)
        pairs = list(dict.fromkeys(pair for e in training.examples for pair in e.pairs()))
        chunks = align(pairs, training.ticker("Aligning characters", 0.02, 0.1))
        alignments = dict(zip(pairs, chunks, strict=True))
        extra: list[LanguageModel] = []
        for lines in texts:
            training.report(0.1 + 0.2 * len(extra) / len(texts), "Estimating language models")
            extra.append(cls._language_model(lines))

        def build(gold: Sequence[Example], tick: Tick) -> tuple[PhraseTable, list[LanguageModel]]:
            table = extract(Counter(cls._aligned(gold, alignments)), tick)
            targets = [[unit.target for unit in example.units] for example in gold]
            return table, [cls._language_model(targets), *extra]

        examples, dev = tuning_split(training)
        model = cls(*build(examples, training.ticker("Extracting phrases", 0.3, 0.4)))
        model.unprotect(training.examples)
        model.tune(dev, training.ticker("Tuning the weights", 0.4, 0.9))
        if len(examples) < len(training.examples):
            tick = training.ticker("Adding the held-out gold", 0.9, 1)
            model.table, model.models = build(training.examples, tick)
        return model

    @classmethod
    def restore(cls, files: Mapping[str, bytes], manifest: Mapping[str, Any]) -> Self:
        numbers = range(sum(name.endswith(".arpa") for name in files))
        models = [LanguageModel(files[f"characters-{number}.arpa"]) for number in numbers]
        model = cls(PhraseTable.from_bytes(files["phrases.json"]), models)
        model.restore_tuning(files)
        return model

    def files(self) -> dict[str, bytes]:
        models = {f"characters-{n}.arpa": m.arpa for n, m in enumerate(self.models)}
        return super().files() | models | {"phrases.json": self.table.to_bytes()}

    def settings(self) -> dict[str, Any]:
        order = min(self.ORDER, max_order())
        lowered = f"This KenLM build reads order {order} at most; the paper uses {self.ORDER}."
        return super().settings() | {
            "character_order": order,
            "longest_phrase": LONGEST,
            "beam": BEAM,
            "departures": [*DEPARTURES, *[lowered] * (order < self.ORDER)],
        }

    def rank(self, sources: Sequence[str], weights: Features, tick: Tick) -> list[list[Output]]:
        decoder = Decoder(self.table, self.models, weights)
        ranked = []
        for index, source in enumerate(sources):
            tick(index / len(sources))
            outputs: dict[str, Output] = {}
            for found in decoder.translate(f" {source} ", (0, len(source) + 1), self.N_BEST):
                target = spell(found.chunks)
                outputs.setdefault(target, Output(target, found.score, found.features))
            ranked.append(list(outputs.values()))
        return ranked

    def loss(self, output: str, gold: str) -> float:
        return Levenshtein.distance(output, gold)

    @classmethod
    def _aligned(cls, examples: Sequence[Example], alignments: Alignments) -> Iterable[Aligned]:
        """What is translated at a time, between the spaces that mark its ends."""
        yield " ", (" ",)
        for example in examples:
            for pair in example.pairs():
                if chunks := alignments[pair]:
                    yield f" {pair[0]} ", (" ", *chunks, " ")

    @classmethod
    def _language_model(cls, lines: Lines) -> LanguageModel:
        return LanguageModel.estimate((f" {word} " for line in lines for word in line), cls.ORDER)


def spell(chunks: Iterable[str]) -> str:
    return " ".join("".join(chunks).split())
