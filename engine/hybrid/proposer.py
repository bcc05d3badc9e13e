"""Gathers the candidate normalizations of a source from memory, the search and the lexicon."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from engine.core.tokenizer import is_protected
from engine.core.units import lookup_key
from engine.hybrid.edits import Alphabet, Spelling
from engine.hybrid.lexicon import Lexicon, prefix_table
from engine.hybrid.search import Rewriting, Search
from engine.hybrid.spelling import capitalized, cased_like, plain, scripts, skeleton, unstretched
from engine.lm.model import LanguageModel
from engine.memory import Memory
from engine.neural.ensemble import Ensemble

MAX_LENGTH = 50
WELL_KNOWN = 20
"""A source seen this often needs no search."""
REMEMBERED = 8
SIMILAR = 3
RECASED = 4
SPELLING_ORDER = 6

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
    exact: Counter[str]
    """Targets of this very source."""
    any_case: Counter[str]
    """Forms of this source in any letter case."""
    similar: Counter[str]
    """Forms of the sources with the same skeleton."""
    rewritings: dict[str, Rewriting] = field(default_factory=dict)
    targets: list[str] = field(default_factory=list)
    copied: bool = False
    """The source is its own only candidate, and the ranker is not asked."""


class Proposer:
    """Knows the words of some gold, apart from their contexts."""

    def __init__(
        self, shared: Shared, memory: Memory, spellings: Sequence[Spelling], ensemble: Ensemble
    ) -> None:
        self.shared = shared
        self.memory = memory
        self.spellings = spellings
        self.any_case = memory.folded(lookup_key, lookup_key)
        self.similar = self.any_case.folded(skeleton, str)
        self.scripts = scripts("".join(self.any_case))

        self.cased_words: Counter[str] = Counter()
        self.words: Counter[str] = Counter()
        self.variants: Counter[str] = Counter()
        for source, targets in memory.items():
            for target, count in targets.items():
                self.variants[lookup_key(target)] += lookup_key(target) != lookup_key(source)
                for word in target.split():
                    self.cased_words[word] += count
                    self.words[lookup_key(word)] += count
        self.casings = Memory()
        for word, count in self.cased_words.items():
            self.casings.add(lookup_key(word), word, count)
        self.spelling = LanguageModel.estimate(self.words, SPELLING_ORDER)

        # Rates in a small gold overstate its rare words, hence the floor under its size.
        rates = np.array(list(self.words.values())) / max(self.words.total(), 100_000)
        prefixes = prefix_table(list(self.words), 100 * np.log10(rates * 1e9))
        self.search = Search(
            shared.alphabet, spellings, ensemble, [shared.lexicon.prefixes, prefixes]
        )

    def propose(self, sources: Sequence[str]) -> list[Proposal]:
        proposals = [self._remember(source) for source in sources]
        changeable = [p for p in proposals if self._may_rewrite(p.source)]
        unsure = [p for p in changeable if p.any_case.total() < WELL_KNOWN]
        words = [plain(p.source) for p in unsure]
        found = self.search(words)
        for proposal, word in zip(unsure, words, strict=True):
            proposal.rewritings = {" ".join(r.form.split()): r for r in reversed(found[word])}
        for proposal in changeable:
            proposal.targets = self._targets(proposal)
        for proposal in proposals:
            if not proposal.targets:
                self._protect(proposal)
        return proposals

    def _remember(self, source: str) -> Proposal:
        return Proposal(
            source,
            self.memory.get(source, _NOTHING),
            self.any_case.get(lookup_key(source), _NOTHING),
            self.similar.get(skeleton(source), _NOTHING),
        )

    def _may_rewrite(self, source: str) -> bool:
        word = plain(source)
        return (
            len(word) <= MAX_LENGTH
            and not is_protected(source)
            and not self.scripts.isdisjoint(scripts(word))
        )

    def _protect(self, proposal: Proposal) -> None:
        """Copy the source, unless the gold mostly changes it."""
        source, exact = proposal.source, proposal.exact
        proposal.copied = 2 * exact[source] >= exact.total()
        remembered = [] if proposal.copied else _most_common(exact, REMEMBERED)
        proposal.targets = list(dict.fromkeys([*remembered, source]))

    def _targets(self, proposal: Proposal) -> list[str]:
        source = proposal.source
        key = lookup_key(source)
        forms = [*_most_common(proposal.any_case, REMEMBERED), *reversed(proposal.rewritings), key]
        if proposal.any_case.total() < WELL_KNOWN:
            forms += _most_common(proposal.similar, SIMILAR)
            alike = self.shared.lexicon.by_skeleton.get(skeleton(key), [])[:SIMILAR]
            forms += alike if self.shared.writes_sharp_s else [w.replace("ß", "ss") for w in alike]
            forms += [unstretched(key, 1), unstretched(key, 2), key.replace(" ", "")]
        forms = list(dict.fromkeys(forms))

        targets = _most_common(proposal.exact, REMEMBERED) + [cased_like(source, f) for f in forms]
        if self.shared.changes_case:
            for form in [*forms[:RECASED], key]:
                head, space, last = form.rpartition(" ")
                targets += [form, capitalized(form), head + space + capitalized(last)]
                targets += _most_common(self.casings.get(form, _NOTHING), 2)
        return list(dict.fromkeys(targets))


def _most_common(counts: Counter[str], limit: int) -> list[str]:
    return list(counts) if len(counts) < 2 else [text for text, _ in counts.most_common(limit)]
