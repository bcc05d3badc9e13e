"""Gathers the candidate normalizations of a source from memory, the search and the lexicons."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.core.tokenizer import is_protected
from engine.core.units import lookup_key
from engine.hybrid.analogies import Analogy
from engine.hybrid.edits import Alphabet
from engine.hybrid.guesses import guess
from engine.hybrid.lexicon import Lexicon
from engine.hybrid.search import Rewriting, Search
from engine.hybrid.spelling import (
    capitalized,
    cased_like,
    is_stretched,
    plain,
    scripts,
    skeletons,
    unstretched,
)
from engine.hybrid.vocabulary import Vocabulary, most_common
from engine.memory import Memory
from engine.neural.ensemble import Ensemble

MAX_LENGTH = 50
WELL_KNOWN = 20
"""A source seen this often needs no search."""
REMEMBERED = 8
SIMILAR = 3
RECASED = 4

_NOTHING: Counter[str] = Counter()


@dataclass(frozen=True, slots=True)
class Shared:
    """What is the same for every fold."""

    lexicon: Lexicon
    alphabet: Alphabet
    writes_sharp_s: bool
    changes_case: bool


@dataclass(slots=True)
class Proposal:
    """A source's candidates and the evidence for them. A form is a target in lower case."""

    source: str
    key: str
    exact: Counter[str]
    """Targets of this very source."""
    any_case: Counter[str]
    """Forms of this source in any letter case, else of it without its stretched letters."""
    similar: Counter[str]
    """Forms of the sources with the same skeleton."""
    best_rewriting: str
    analogy: Analogy = field(default_factory=Analogy)
    rewritings: dict[str, Rewriting] = field(default_factory=dict)
    guesses: dict[str, int] = field(default_factory=dict)
    targets: list[str] = field(default_factory=list)
    copied: bool = False
    """The source is its own only candidate, whatever the rankers say."""


class Proposer:
    def __init__(self, shared: Shared, vocabulary: Vocabulary, ensemble: Ensemble) -> None:
        self.shared = shared
        self.vocabulary = vocabulary
        prefixes = [shared.lexicon.prefixes, vocabulary.prefixes]
        self.search = Search(shared.alphabet, vocabulary.spellings, ensemble, prefixes)

    def propose(self, sources: Sequence[str]) -> list[Proposal]:
        proposals = list(map(self._remember, sources, skeletons(sources)))
        changeable = [p for p in proposals if self._may_rewrite(p.source)]
        self._rewrite([p for p in changeable if self.vocabulary.key_counts[p.key] < WELL_KNOWN])
        for proposal in changeable:
            proposal.targets = self._targets(proposal)
        for proposal in proposals:
            if not proposal.targets:
                self._protect(proposal)
        return proposals

    def _remember(self, source: str, skeleton: str) -> Proposal:
        vocabulary, key = self.vocabulary, lookup_key(source)
        exact = vocabulary.memory.get(source)
        if not exact and not vocabulary.shows_stretching and is_stretched(source):
            # The rankers cannot have learned to trust the unstretched word, so it stands in.
            exact = _recall(vocabulary.memory, source)
        return Proposal(
            source,
            key,
            exact=exact or _NOTHING,
            any_case=_recall(vocabulary.any_case, key),
            similar=vocabulary.by_skeleton.get(skeleton, _NOTHING),
            best_rewriting=key,
        )

    def _may_rewrite(self, source: str) -> bool:
        word = plain(source)
        return (
            len(word) <= MAX_LENGTH
            and not is_protected(source)
            and not self.vocabulary.scripts.isdisjoint(scripts(word))
        )

    def _rewrite(self, proposals: Sequence[Proposal]) -> None:
        words = [plain(proposal.source) for proposal in proposals]
        found = self.search(words)
        best = [max(found[word], key=lambda r: r.neural + r.joint).form for word in words]
        for proposal, word in zip(proposals, words, strict=True):
            proposal.analogy = self.vocabulary.analogies.of(word)
        analogies = [proposal.analogy for proposal in proposals]
        guesses = guess(words, best, analogies, self.vocabulary, self.shared.lexicon)
        for proposal, word, form, guessed in zip(proposals, words, best, guesses, strict=True):
            proposal.best_rewriting = form
            for rewriting in found[word]:
                proposal.rewritings.setdefault(" ".join(rewriting.form.split()), rewriting)
            if self.shared.writes_sharp_s:
                proposal.guesses = guessed
            else:
                proposal.guesses = {g.replace("ß", "ss"): bits for g, bits in guessed.items()}

    def _protect(self, proposal: Proposal) -> None:
        """Copy the source, unless the gold mostly changes it or its like."""
        source, exact = proposal.source, proposal.exact
        changes = most_common(exact, REMEMBERED) if 2 * exact[source] < exact.total() else []
        if self.vocabulary.lowers_protected and is_protected(source):
            changes.append(source.lower())
            # The rule stands in for a memory, so that it leads before the rankers have learned it.
            proposal.exact = exact or Counter([source.lower()])
        proposal.targets = list(dict.fromkeys([*changes, source]))
        proposal.copied = len(proposal.targets) == 1

    def _targets(self, proposal: Proposal) -> list[str]:
        source = proposal.source
        forms = [*most_common(proposal.any_case, REMEMBERED), *proposal.rewritings, proposal.key]
        if proposal.rewritings:
            forms += [*most_common(proposal.similar, SIMILAR), *proposal.guesses]
        forms = list(dict.fromkeys(forms))

        targets = most_common(proposal.exact, REMEMBERED)
        targets += forms if source == proposal.key else [cased_like(source, f) for f in forms]
        if self.shared.changes_case:
            for form in [*forms[:RECASED], proposal.key]:
                head, space, last = form.rpartition(" ")
                targets += [form, capitalized(form), head + space + capitalized(last)]
                targets += most_common(self.vocabulary.casings.get(form, _NOTHING), 2)
        return list(dict.fromkeys(targets))


def _recall(memory: Memory, text: str) -> Counter[str]:
    return (
        memory.get(text)
        or memory.get(unstretched(text, 2))
        or memory.get(unstretched(text, 1), _NOTHING)
    )
