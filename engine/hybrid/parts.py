"""The hybrid's trained parts, and their files in a model folder."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self, TypeVar

from torch import nn

from engine.folder import to_json
from engine.folds import FOLDS
from engine.hybrid import decisions, merges, shortlists
from engine.hybrid.cloze import Cloze
from engine.hybrid.context import Context
from engine.hybrid.edits import Alphabet
from engine.hybrid.lexicon import Lexicon
from engine.hybrid.merges import Merges
from engine.hybrid.proposer import Proposer, Shared
from engine.hybrid.ranker import Ranker
from engine.hybrid.vocabulary import Vocabulary
from engine.memory import Memory
from engine.neural.ensemble import Ensemble
from engine.neural.training import seeded
from engine.neural.transducer import Transducer
from engine.neural.weights import load_weights, weights_to_bytes

MAX_ALPHABET = 50_000

Network = TypeVar("Network", bound=nn.Module)


@dataclass(frozen=True, slots=True)
class Parts:
    proposer: Proposer
    first_pass: Ranker
    clozes: Sequence[Cloze]
    context: Context
    second_pass: Ranker
    merges: Merges
    merger: Ranker | None
    """None if the gold has no merged unit; then none is proposed."""

    def files(self) -> dict[str, bytes]:
        shared, vocabulary = self.proposer.shared, self.proposer.vocabulary
        characters = {
            "characters": list(shared.alphabet.characters),
            "chunks": list(shared.alphabet.chunks),
            "writes_sharp_s": shared.writes_sharp_s,
            "changes_case": shared.changes_case,
            "spellings": vocabulary.spellings,
        }
        networks = {
            "first-pass": self.first_pass,
            "second-pass": self.second_pass,
            "merger": self.merger,
            **{f"member-{k}": m for k, m in enumerate(self.proposer.search.ensemble.members)},
            **{f"cloze-{k}": cloze for k, cloze in enumerate(self.clozes)},
        }
        return {
            "memory.json": vocabulary.memory.to_bytes(),
            "characters.json": to_json(characters),
            "merges.json": self.merges.to_bytes(),
            **{f"{name}.safetensors": weights_to_bytes(n) for name, n in networks.items() if n},
            **shared.lexicon.files(),
            **self.context.files(),
        }

    @classmethod
    def restore(cls, files: Mapping[str, bytes]) -> Self:
        stored = json.loads(files["characters.json"])
        alphabet = Alphabet(stored["characters"], stored["chunks"])
        if max(alphabet.sizes) > MAX_ALPHABET:
            raise ValueError("the alphabet is too large")
        shared = Shared(
            Lexicon.restore(files), alphabet, stored["writes_sharp_s"], stored["changes_case"]
        )
        members = _networks(files, "member", lambda: Transducer(*alphabet.sizes))
        vocabulary = Vocabulary(Memory.from_bytes(files["memory.json"]), stored["spellings"])
        merger = files.get("merger.safetensors")
        return cls(
            Proposer(shared, vocabulary, Ensemble(members)),
            Ranker.restore(files["first-pass.safetensors"], shortlists.RECIPE),
            _networks(files, "cloze", Cloze),
            Context.restore(files),
            Ranker.restore(files["second-pass.safetensors"], decisions.RECIPE),
            Merges.from_bytes(files["merges.json"]),
            Ranker.restore(merger, merges.RECIPE) if merger else None,
        )


def _networks(files: Mapping[str, bytes], name: str, build: Callable[[], Network]) -> list[Network]:
    """The members of an ensemble, of which there is at least one."""
    count = max(1, sum(f"{name}-{k}.safetensors" in files for k in range(FOLDS)))
    with seeded(0):
        networks = [build() for _ in range(count)]
    for k, network in enumerate(networks):
        load_weights(network, files[f"{name}-{k}.safetensors"])
    return networks
