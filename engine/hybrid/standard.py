"""Learns what it can of the standard language before any gold is read."""

import random
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from engine.core.units import lookup_key
from engine.hybrid.cloze import Cloze, train_cloze
from engine.hybrid.clues import Clues
from engine.hybrid.context import WORD_ORDER
from engine.hybrid.lexicon import Lexicon
from engine.hybrid.readings import Readings
from engine.hybrid.shortlists import Shortlist
from engine.languages import standard_language
from engine.lm.model import LanguageModel
from engine.texts import is_word_list, read_text
from engine.training import Training

PRETRAINING_TOKENS = 700_000
_CERTAIN = np.full(1, 30, np.float32)
"""A first-pass score that leaves nothing to correct, so that only the gaps teach."""


@dataclass(frozen=True, slots=True)
class Standard:
    lexicon: Lexicon
    texts: list[LanguageModel]
    """A word model of each running text that the user supplied."""
    cloze: Cloze | None
    """Trained on those texts, if there are any; the gold's cloze networks start from it."""


def learn_standard(training: Training) -> Standard:
    supplied: Counter[str] = Counter()
    models, sentences = [], []
    for path in training.texts:
        training.report(0.0, f"Reading {path.name}")
        lines = read_text(path)
        supplied.update(lookup_key(token) for line in lines for token in line)
        if not is_word_list(lines):
            models.append(LanguageModel.estimate((map(str.casefold, s) for s in lines), WORD_ORDER))
            sentences += lines
    training.report(0.01, "Reading the lexicons")
    lexicon = Lexicon.build(standard_language(training.language), supplied)
    return Standard(lexicon, models, _pretrained(training, sentences, lexicon))


def _pretrained(training: Training, sentences: list[list[str]], lexicon: Lexicon) -> Cloze | None:
    # Transcribed speech has no punctuation, and the network should not come to rely on any.
    in_gold = {unit.target for example in training.examples for unit in example.units}
    lists: dict[str, Shortlist] = {}
    messages, room = [], PRETRAINING_TOKENS
    for sentence in random.Random(training.seed).sample(sentences, len(sentences)):
        words = [word for word in sentence if word[0].isalnum() or word in in_gold][:room]
        for word in set(words).difference(lists):
            lists[word] = Shortlist(word, (word,), _CERTAIN, np.zeros((1, 0)), copied=False)
        messages.append([lists[word] for word in words])
        if not (room := room - len(words)):
            break
    if not lists:
        return None
    tick = training.ticker("Reading the standard texts", 0.02, 0.03)
    clues = Clues.of(Readings(messages), lexicon)
    # These words are no sources, and would otherwise pass for the sources spelled like them.
    clues = replace(clues, source_traits=np.zeros_like(clues.source_traits))
    return train_cloze(clues, np.ones(len(clues.prior), bool), training.seed, tick)
