"""The systems `ed`, `ed-ensemble` and `ed-lm`: one network, five, and five with language models."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Self

from engine.alignment import MAX_LENGTH
from engine.core.units import Example
from engine.ed import fitting, network, synchronized
from engine.ed.ensemble import Ensemble
from engine.ed.network import Alphabet, Network
from engine.ed.scorers import CHARACTER_ORDER, WORD_ORDER, Scorer, gold_scorers, scorers_of
from engine.folder import to_json
from engine.lm.model import LanguageModel, max_order
from engine.memory import Memory
from engine.neural.training import one_thread
from engine.neural.weights import load_weights, weights_to_bytes
from engine.training import Tick, Training
from engine.tuning.data import standard_texts, tuning_split
from engine.tuning.loglinear import LogLinear, Output
from engine.tuning.mert import Features, Weight

MAX_SYMBOLS = 50_000
DEPARTURES = (
    "Training uses batches, AdamW, dropout and label smoothing, not unbatched SGD.",
    "An epoch shows a source as often as the square root of its frequency.",
    "Links, emoji and punctuation that the gold never changes are copied, as is a token with a "
    "character that the gold lacks.",
)
_TICK_EVERY = 512


class Ed(LogLinear):
    MEMBERS = 1

    def __init__(self, ensemble: Ensemble, scorers: Sequence[Scorer] = ()) -> None:
        start = len(ensemble.members) / 4 / max(len(scorers), 1)
        models = [Weight(scorer.name, start) for scorer in scorers]
        super().__init__([Weight("networks", 1, 1, 1), *models])
        self.ensemble = ensemble
        self.scorers = scorers

    @classmethod
    def train(cls, training: Training) -> Self:
        examples, dev = tuning_split(training)
        extra = cls._text_scorers(training)
        with one_thread():
            ensemble = cls._fit_ensemble(training, examples, dev)
        model = cls(ensemble, [*cls._gold_scorers(examples), *extra])
        model.unprotect(examples)
        model.tune(dev, training.ticker("Tuning the weights", 0.95, 1))
        if len(examples) < len(training.examples):
            model.scorers = [*cls._gold_scorers(training.examples), *extra]
        return model

    @classmethod
    def restore(cls, files: Mapping[str, bytes], manifest: Mapping[str, Any]) -> Self:
        layout = json.loads(files["layout.json"])
        alphabet = Alphabet(layout["alphabet"][:MAX_SYMBOLS])
        members = [Network(len(alphabet.symbols)) for _ in range(cls.MEMBERS)]
        for number, member in enumerate(members):
            load_weights(member, files[f"network-{number}.safetensors"])
        if len(layout["scorers"]) > len(files):
            raise ValueError("language models are missing")
        scorers = [
            Scorer(level, origin, LanguageModel(files[f"model-{number}.arpa"]))
            for number, (level, origin) in enumerate(layout["scorers"])
        ]
        model = cls(Ensemble(alphabet, members), scorers)
        model.restore_tuning(files)
        return model

    def files(self) -> dict[str, bytes]:
        layout = {
            "alphabet": "".join(self.ensemble.alphabet.symbols),
            "scorers": [(scorer.level, scorer.origin) for scorer in self.scorers],
        }
        members = enumerate(self.ensemble.members)
        return {
            **super().files(),
            "layout.json": to_json(layout),
            **{f"network-{n}.safetensors": weights_to_bytes(member) for n, member in members},
            **{f"model-{n}.arpa": scorer.model.arpa for n, scorer in enumerate(self.scorers)},
        }

    def settings(self) -> dict[str, Any]:
        return super().settings() | {
            "members": len(self.ensemble.members),
            "embedding": network.EMBEDDING,
            "hidden": network.HIDDEN,
            "beam": self.ensemble.beam,
            "departures": list(DEPARTURES),
        }

    def rank(self, sources: Sequence[str], weights: Features, tick: Tick) -> list[list[Output]]:
        readable = sorted(filter(self.ensemble.alphabet.covers, sources), key=len)
        outputs = {}
        for start in range(0, len(readable), _TICK_EVERY):
            tick(start / len(readable))
            batch = readable[start : start + _TICK_EVERY]
            with one_thread():
                decoded = synchronized.decode(batch, self.ensemble, self.scorers, weights)
            for source, found in zip(batch, decoded, strict=True):
                outputs[source] = [Output(" ".join(h.words), h.score, h.features) for h in found]
        return [outputs.get(source, []) for source in sources]

    def loss(self, output: str, gold: str) -> float:
        return output != gold

    @classmethod
    def _fit_ensemble(
        cls, training: Training, examples: Sequence[Example], dev: Sequence[Example]
    ) -> Ensemble:
        memory = Memory()
        for (source, target), times in _short_pairs(examples).items():
            memory.add(source, target, times)
        alphabet = Alphabet("".join(source + "".join(memory[source]) for source in memory))
        checks = Counter(
            {p: n for p, n in _short_pairs(dev).items() if alphabet.covers("".join(p))}
        )
        tasks = [
            partial(fitting.fit_network, alphabet, memory, checks, training.seed * 100 + member)
            for member in range(cls.MEMBERS)
        ]
        tick = training.ticker("Training the networks", 0.03, 0.95)
        return Ensemble(alphabet, training.in_parallel(tasks, tick))

    @classmethod
    def _gold_scorers(cls, examples: Sequence[Example]) -> list[Scorer]:
        return []

    @classmethod
    def _text_scorers(cls, training: Training) -> list[Scorer]:
        return []


class EdEnsemble(Ed):
    MEMBERS = 5


class EdLm(EdEnsemble):
    def settings(self) -> dict[str, Any]:
        order = min(CHARACTER_ORDER, max_order())
        settings = super().settings()
        settings["departures"].append("Each extra text has models of its own, beside the gold's.")
        if order < CHARACTER_ORDER:
            settings["departures"].append(
                f"This KenLM build reads order {order} at most; the paper uses {CHARACTER_ORDER}."
            )
        return settings | {"word_order": WORD_ORDER, "character_order": order}

    @classmethod
    def _gold_scorers(cls, examples: Sequence[Example]) -> list[Scorer]:
        return gold_scorers(examples)

    @classmethod
    def _text_scorers(cls, training: Training) -> list[Scorer]:
        scorers = []
        for number, lines in enumerate(standard_texts(training), 1):
            training.report(0.01, "Estimating language models")
            scorers += scorers_of(f"text {number}", lines)
        return scorers


def _short_pairs(examples: Sequence[Example]) -> Counter[tuple[str, str]]:
    pairs = (pair for example in examples for pair in example.pairs())
    return Counter(pair for pair in pairs if max(map(len, pair)) <= MAX_LENGTH)
