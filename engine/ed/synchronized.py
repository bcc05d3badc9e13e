"""Synchronized decoding: a beam over words, which language models score as each word ends."""

from collections.abc import Callable, Sequence
from operator import mul
from typing import NamedTuple

BEAM = 3


class Step(NamedTuple):
    """A next word, whether the unit ends after it, and the networks' log probability of both."""

    word: str
    final: bool
    score: float


class Hypothesis(NamedTuple):
    """`features` holds the networks' score, then one score per language model."""

    score: float
    words: tuple[str, ...]
    final: bool
    features: tuple[float, ...]


# A source, and the words of its normalization so far.
Request = tuple[str, tuple[str, ...]]
Proposer = Callable[[Sequence[Request]], Sequence[Sequence[Step]]]
# The log probability of the words so far, given whether the unit ends after them.
WordScorer = Callable[[tuple[str, ...], bool], float]


def decode(
    sources: Sequence[str],
    propose: Proposer,
    scorers: Sequence[WordScorer],
    weights: Sequence[float],
    beam: int = BEAM,
) -> list[list[Hypothesis]]:
    """For each source, every complete hypothesis that the search met, best first.

    All sources advance together by one word, so that the networks get large batches.
    """
    start = Hypothesis(0.0, (), False, (0.0,) * len(weights))
    complete: list[list[Hypothesis]] = [[] for _ in sources]
    active = [(index, start) for index in range(len(sources))]
    while active:
        grown: dict[int, list[Hypothesis]] = {}
        proposals = propose([(sources[index], parent.words) for index, parent in active])
        for (index, parent), steps in zip(active, proposals, strict=True):
            grown.setdefault(index, []).extend(_extend(parent, s, scorers, weights) for s in steps)
        active = []
        for index, children in grown.items():
            kept = sorted([*complete[index], *children], reverse=True)[:beam]
            active += [(index, child) for child in kept if not child.final]
            complete[index] += [child for child in children if child.final]
    return [sorted(hypotheses, reverse=True) for hypotheses in complete]


def _extend(
    parent: Hypothesis, step: Step, scorers: Sequence[WordScorer], weights: Sequence[float]
) -> Hypothesis:
    words = (*parent.words, step.word)
    features = (parent.features[0] + step.score, *(scorer(words, step.final) for scorer in scorers))
    return Hypothesis(sum(map(mul, features, weights)), words, step.final, features)
