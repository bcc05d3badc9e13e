"""Reads the public corpora and scores them by their published protocols."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import regex
from rapidfuzz.distance import Levenshtein

from engine import Example, Model
from engine.core.units import lookup_key

JUNK = "no_way,_dude"
PUNCTUATION = regex.compile(r"\p{P}*")
SENTENCE_ENDS = frozenset(".!?")

Pair = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Corpus:
    """`historical` corpora follow Bollmann (NAACL 2019): lower-cased, punctuation not scored."""

    name: str
    language: str
    historical: bool = False

    def read(self, corpora: Path, split: str) -> list[Example]:
        """The messages of `train`, `dev` or `test`; a file without breaks is cut at full stops."""
        messages: list[list[Pair]] = [[]]
        for line in (corpora / self.name / f"{split}.tsv").read_text("utf-8").split("\n"):
            source, _, target = (lookup_key(line) if self.historical else line).partition("\t")
            if source:
                messages[-1].append((source, target))
            elif messages[-1]:
                messages.append([])
        messages = [message for message in messages if message]
        cut = _sentences(messages[0]) if len(messages) == 1 else messages
        return [Example.from_pairs(*message) for message in cut]

    def word_lists(self, corpora: Path) -> list[Path]:
        return sorted((corpora / "standard").glob(f"{self.language}-words.txt"))

    def running_texts(self, corpora: Path) -> list[Path]:
        return sorted((corpora / "standard").glob(f"{self.language}-text.txt"))

    def is_scored(self, source: str, target: str) -> bool:
        return not (self.historical and any(map(PUNCTUATION.fullmatch, (source, target))))

    def score(
        self, gold: Sequence[Example], predicted: Sequence[Sequence[str]]
    ) -> dict[str, float]:
        """Score one predicted string per gold unit; all figures are percentages."""
        messages = [
            [(*pair, guess) for pair, guess in zip(example.pairs(), guesses, strict=True)]
            for example, guesses in zip(gold, predicted, strict=True)
        ]
        rows = [row for message in messages for row in message if self.is_scored(*row[:2])]
        accuracy = mean(target == guess for _, target, guess in rows)
        unchanged = mean(target == source for source, target, _ in rows)
        return {
            "accuracy": 100 * accuracy,
            "leave_as_is": 100 * unchanged,
            "error_reduction": 100 * (accuracy - unchanged) / (1 - unchanged),
            "character_error_rate": 100 * mean(_character_error_rates(messages)),
        }


CORPORA = {
    corpus.name: corpus
    for corpus in (
        Corpus("archimob", "de"),
        Corpus("bohoric", "sl", historical=True),
        Corpus("gaj", "sl", historical=True),
        Corpus("ridges", "de", historical=True),
        Corpus("janes", "sl"),
        Corpus("tweets-sl", "sl"),
        Corpus("tweets-de", "de"),
        Corpus("tweets-nl", "nl"),
    )
}


def sources(gold: Sequence[Example]) -> list[list[str]]:
    """The input for a system that is given the unit boundaries."""
    return [[example.source(unit) for unit in example.units] for example in gold]


def predict(model: Model, gold: Sequence[Example]) -> list[list[str]]:
    """The model's normalization of each gold unit, ready for `Corpus.score`."""
    messages = model.suggest(sources(gold), merges=False)
    return [[suggestion.unit.target for suggestion in message] for message in messages]


def sample(examples: Sequence[Example], tokens: int, seed: int) -> list[Example]:
    """Whole messages at random, until they hold that many tokens."""
    chosen = []
    for example in random.Random(seed).sample(examples, len(examples)):
        if tokens <= 0:
            break
        chosen.append(example)
        tokens -= len(example.tokens)
    return chosen


def _sentences(pairs: list[Pair]) -> list[list[Pair]]:
    ends = [index for index, (source, _) in enumerate(pairs[:-1], 1) if source in SENTENCE_ENDS]
    return [pairs[start:end] for start, end in zip([0, *ends], [*ends, len(pairs)], strict=True)]


def _character_error_rates(messages: list[list[tuple[str, str, str]]]) -> Iterator[float]:
    for message in messages:
        rows = [row for row in message if row[1] != JUNK]
        reference, output = (" ".join(row[side] for row in rows) for side in (1, 2))
        if reference:
            yield Levenshtein.distance(reference, output) / len(reference)
