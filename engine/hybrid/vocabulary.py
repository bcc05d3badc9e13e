"""What some gold says about words apart from their contexts."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from engine.core.tokenizer import is_protected
from engine.core.units import lookup_key
from engine.hybrid.analogies import Analogies
from engine.hybrid.edits import Spelling
from engine.hybrid.letter_edits import LetterEdits
from engine.hybrid.lexicon import prefix_table, zipf_values
from engine.hybrid.neighbours import Neighbours
from engine.hybrid.spelling import is_stretched, scripts, skeleton
from engine.lm.model import LanguageModel
from engine.memory import Memory

SPELLING_ORDER = 6
CONVINCING = 5
"""So many distinct sources show a convention of the gold."""


class Vocabulary:
    """A key is a source in lower case, and a form is a target in lower case."""

    def __init__(self, memory: Memory, spellings: Sequence[Spelling]) -> None:
        self.memory = memory
        self.spellings = spellings
        self.any_case = memory.folded(lookup_key, lookup_key)
        self.by_skeleton = self.any_case.folded(skeleton, str)
        self.scripts = scripts("".join(self.any_case))

        self.shows_stretching = sum(map(is_stretched, self.any_case)) >= CONVINCING
        self.lowers_protected = _lowers_protected(memory)
        self.key_counts = Counter({key: forms.total() for key, forms in self.any_case.items()})
        self.usual_form = {key: most_common(forms, 1)[0] for key, forms in self.any_case.items()}
        self.variants = Counter(
            form for key, forms in self.any_case.items() for form in forms if form != key
        )
        self.cased_words: Counter[str] = Counter()
        for targets in memory.values():
            for target, count in targets.items():
                for word in target.split():
                    self.cased_words[word] += count
        self.casings = Memory()
        for word, count in self.cased_words.items():
            self.casings.add(lookup_key(word), word, count)
        self.words = Counter({word: casings.total() for word, casings in self.casings.items()})

        self.analogies = Analogies(spellings)
        self.near_keys = Neighbours([key for key, _ in self.key_counts.most_common()])
        self.near_words = Neighbours([word for word, _ in self.words.most_common()])
        self.prefixes = prefix_table(
            list(self.words), zipf_values(np.array(list(self.words.values())))
        )
        self.spelling = LanguageModel.estimate(self.words, SPELLING_ORDER)
        self.letter_edits = LetterEdits(
            [source for source, _ in spellings], ["".join(chunks) for _, chunks in spellings]
        )


def _lowers_protected(memory: Memory) -> bool:
    """Whether the gold writes tags, links and emoticons in lower case as a rule."""
    lowered = [
        source.lower() in targets
        for source, targets in memory.items()
        if source != source.lower() and is_protected(source)
    ]
    return sum(lowered) >= max(CONVINCING, 0.8 * len(lowered))


def most_common(counts: Counter[str], limit: int) -> list[str]:
    return list(counts) if len(counts) < 2 else [text for text, _ in counts.most_common(limit)]
