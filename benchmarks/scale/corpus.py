"""Writes a corpus of the size of "What's up, Switzerland?" as chat exports and one gold file."""

import random
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import cycle, islice
from pathlib import Path

from benchmarks.corpora import CORPORA

MESSAGES = 763_650
TOKENS = 7_000_000
GOLD_UNITS = 300_000
# The rest of the gold is annotated message by message.
IMPORTED_UNITS = 150_000
CHATS = 617
RESPELLED_SHARE = 0.12
VOWELS = "aeiouyäöüè"
NAMES = ("Anna", "Beat", "Corinne", "Dario", "Eveline", "Flurin")


class Speller:
    """Varies words as people do, so that the vocabulary keeps growing with the corpus."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def respell(self, word: str) -> str:
        if self.random.random() >= RESPELLED_SHARE:
            return word
        at = self.random.randrange(len(word))
        if word[at] in VOWELS:
            choices = word[at] * 2, self.random.choice(VOWELS), word[at] + "h"
        else:
            choices = word[at] * 2, word[at] * 3, word[at] + self.random.choice(VOWELS)
        return word[:at] + self.random.choice(choices) + word[at + 1 :]


def write_corpus(corpora: Path, folder: Path, fraction: float = 1, seed: int = 0) -> list[Path]:
    """The files to import, gold first."""
    folder.mkdir(parents=True, exist_ok=True)
    speller = Speller(seed)
    gold_messages = _write_gold(corpora, folder / "gold.tsv", IMPORTED_UNITS * fraction, speller)
    messages = round(MESSAGES * fraction) - gold_messages
    texts = _texts(corpora, (TOKENS - IMPORTED_UNITS) * fraction / messages, speller)
    # As in real collections, the longest chat holds about a seventh of all messages.
    weights = [1 / rank for rank in range(1, max(1, round(CHATS * fraction)) + 1)]
    sizes = [int(messages * weight / sum(weights)) for weight in weights]
    sizes[0] += messages - sum(sizes)
    paths = [folder / f"chat-{number:03}.txt" for number in range(len(sizes))]
    for number, (path, size) in enumerate(zip(paths, sizes, strict=True)):
        time = datetime(2013, 1, 13) + timedelta(days=number)
        with path.open("w", encoding="utf-8") as out:
            for text in islice(texts, size):
                time += timedelta(minutes=speller.random.randrange(30))
                name = speller.random.choice(NAMES[: 2 + number % 5])
                out.write(f"{time:%d.%m.%y, %H:%M} - {name}: {text}\n")
    return [folder / "gold.tsv", *paths]


def _write_gold(corpora: Path, path: Path, units: float, speller: Speller) -> int:
    counts: Counter[str] = Counter()
    with path.open("w", encoding="utf-8") as out:
        for example in cycle(CORPORA["archimob"].read(corpora, "train")):
            if counts["units"] >= units:
                break
            rows = [f"{speller.respell(source)}\t{target}\n" for source, target in example.pairs()]
            out.write("".join(rows) + "\n")
            counts.update(messages=1, units=len(rows))
    return counts["messages"]


def _texts(corpora: Path, mean_tokens: float, speller: Speller) -> Iterator[str]:
    """Utterances, joined in pairs often enough to reach the mean length."""
    text = (corpora / "archimob" / "raw.txt").read_text("utf-8")
    lines = [words for line in text.split("\n") if (words := line.split())]
    joined_share = mean_tokens / (sum(map(len, lines)) / len(lines)) - 1
    utterances = cycle(lines)
    for words in utterances:
        if speller.random.random() < joined_share:
            words = words + next(utterances)
        yield " ".join(map(speller.respell, words))
