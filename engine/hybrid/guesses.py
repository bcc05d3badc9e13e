"""Proposes forms that the search misses because the gold has not shown their edits."""

from collections.abc import Sequence

from engine.hybrid.analogies import Analogy
from engine.hybrid.lexicon import Lexicon
from engine.hybrid.spelling import unstretched
from engine.hybrid.vocabulary import Vocabulary

GUESSERS = (
    "near_source",
    "near_rewriting",
    "gold_near_rewriting",
    "of_near_source",
    "completed",
    "split",
    "compounded",
    "tidied",
    "analogous",
)
NEAR_LEXICON = 4
NEAR_GOLD = 3
CUTS = 2


def guess(
    words: Sequence[str],
    rewritings: Sequence[str],
    analogies: Sequence[Analogy],
    vocabulary: Vocabulary,
    lexicon: Lexicon,
) -> list[dict[str, int]]:
    """For each word and its best rewriting, forms with a bit for each guesser that made them."""
    near = zip(
        lexicon.neighbours.nearest(words, NEAR_LEXICON),
        lexicon.neighbours.nearest(rewritings, NEAR_LEXICON),
        vocabulary.near_words.nearest(rewritings, NEAR_GOLD),
        vocabulary.near_keys.nearest(words, NEAR_GOLD),
        strict=True,
    )
    guesses = []
    for word, analogy, (*similar_words, keys) in zip(words, analogies, near, strict=True):
        halves = _halves(word, vocabulary, lexicon)
        groups = (
            *similar_words,
            [vocabulary.usual_form[key] for key in keys if key != word],
            [lexicon.completions[word]] if word in lexicon.completions else [],
            [f"{left} {right}" for left, right in halves],
            [left + right for left, right in halves if len(left) > 2 < len(right)],
            {unstretched(word, 1), unstretched(word, 2), word.replace(" ", "")} - {word},
            analogy.forms(word),
        )
        forms: dict[str, int] = {}
        for bit, group in enumerate(groups):
            for form in sorted(group):
                forms[form] = forms.get(form, 0) | 1 << bit
        guesses.append(forms)
    return guesses


def _halves(word: str, vocabulary: Vocabulary, lexicon: Lexicon) -> list[tuple[str, str]]:
    """The word cut into two known ones, each normalized as it usually is."""
    counts, usual, frequent = vocabulary.key_counts, vocabulary.usual_form, lexicon.frequent

    def support(part: str) -> float:
        return counts.get(part) or 0.5 * (len(part) > 2 and part in frequent)

    cuts = [
        (min(first, second), word[:at], word[at:])
        for at in range(1, len(word))
        if (first := support(word[:at])) and (second := support(word[at:]))
    ]
    halves = [(usual.get(a, a), usual.get(b, b)) for _, a, b in sorted(cuts, reverse=True)[:CUTS]]
    return [pair for pair in halves if all(pair)]
