"""The `csmt-segment` system, which translates whole messages and so can join words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from engine.alignment import MAX_LENGTH
from engine.core.segmentation import normalized_text
from engine.core.units import Example
from engine.csmt.decoder import Decoder
from engine.csmt.model import Alignments, Csmt, spell
from engine.csmt.phrases import Aligned
from engine.lm.model import LanguageModel
from engine.model import Messages
from engine.training import Tick
from engine.tuning.data import Lines
from engine.tuning.loglinear import Choice

# A longer message is translated piece by piece, which keeps the cost linear.
WINDOW = 60


class CsmtSegment(Csmt):
    ORDER = 10
    N_BEST = 60

    def tuning_pairs(self, dev: Sequence[Example]) -> Iterator[tuple[str, str]]:
        for example in dev:
            for start in range(0, len(example.units), WINDOW):
                units = example.units[start : start + WINDOW]
                units = tuple(unit for unit in units if len(example.source(unit)) <= MAX_LENGTH)
                yield " ".join(map(example.source, units)), normalized_text(units)

    def choose(self, messages: Messages, merges: bool, tick: Tick) -> list[list[Choice]]:
        decoder = Decoder(self.table, self.models, self.weights)
        chosen = []
        for index, tokens in enumerate(messages):
            choices: list[Choice] = []
            for first in range(0, len(tokens), WINDOW):
                tick(index / len(messages))
                window = self._choose_window(decoder, tokens[first : first + WINDOW], merges)
                choices += [Choice(first + c.start, first + c.end, c.scores) for c in window]
            chosen.append(choices)
        return chosen

    def _choose_window(self, decoder: Decoder, tokens: Sequence[str], merges: bool) -> list[Choice]:
        """Cut the best translation at the spaces it kept; the others supply the candidates."""
        readable = [0 < len(token) <= MAX_LENGTH for token in tokens]
        sources = [t if ok else "…" for t, ok in zip(tokens, readable, strict=True)]
        spaces = list(accumulate((len(source) + 1 for source in sources), initial=0))
        kept = {0, spaces[-1]}
        for index, source in enumerate(sources):
            if not merges or not readable[index] or self.is_copied(source):
                kept.update(spaces[index : index + 2])
        translations = decoder.translate(f" {' '.join(sources)} ", kept, self.N_BEST)
        best = translations[0]
        cuts = [index for index, space in enumerate(spaces) if best.chunks[space] == " "]
        choices = []
        for start, end in pairwise(cuts):
            left, right = spaces[start], spaces[end]
            scores: dict[str, float] = {}
            for chunks, score, _ in translations:
                if readable[start] and chunks[left] == chunks[right] == " ":
                    scores.setdefault(spell(chunks[left:right]), score - best.score)
            choices.append(Choice(start, end, scores))
        return choices

    @classmethod
    def _aligned(cls, examples: Sequence[Example], alignments: Alignments) -> Iterable[Aligned]:
        """Whole messages, broken where a unit could not be aligned."""
        for example in examples:
            source, target = [" "], [" "]
            for pair in example.pairs():
                if chunks := alignments[pair]:
                    source += (pair[0], " ")
                    target += (*chunks, " ")
                else:
                    yield "".join(source), tuple(target)
                    source, target = [" "], [" "]
            yield "".join(source), tuple(target)

    @classmethod
    def _language_model(cls, lines: Lines) -> LanguageModel:
        return LanguageModel.estimate((f" {' '.join(line)} " for line in lines), cls.ORDER)
