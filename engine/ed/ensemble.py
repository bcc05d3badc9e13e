"""The inner beam: the networks alone extend characters up to the end of a word.

Shapes: B requests, K hypotheses for each, V symbols.
"""

from collections import defaultdict
from collections.abc import Sequence

import torch
from torch import Tensor

from engine.ed.network import EDGE, SPACE, Alphabet, Network
from engine.ed.synchronized import BEAM, Request, Step

BATCH = 128
REMEMBERED = 100_000


def length_limit(source: str) -> int:
    """A network that has not ended its output by here is caught in a loop."""
    return 2 * len(source) + 12


class Ensemble:
    """Proposes next words by the members' summed log probabilities.

    Proposals do not depend on any weight, so tuning computes each only once.
    """

    def __init__(self, alphabet: Alphabet, members: Sequence[Network], beam: int = BEAM) -> None:
        self.alphabet = alphabet
        self.members = [member.eval() for member in members]
        self.beam = beam
        self._steps: dict[Request, list[Step]] = {}

    def __call__(self, requests: Sequence[Request]) -> list[list[Step]]:
        if len(self._steps) > REMEMBERED:
            self._steps.clear()
        by_length = defaultdict(list)
        for request in dict.fromkeys(requests):
            if request not in self._steps:
                by_length[len(request[0])].append(request)
        for group in by_length.values():
            for start in range(0, len(group), BATCH):
                batch = group[start : start + BATCH]
                self._steps.update(zip(batch, self._search(batch), strict=True))
        return [self._steps[request] for request in requests]

    @torch.inference_mode()
    def _search(self, requests: Sequence[Request]) -> list[list[Step]]:
        sources = torch.tensor([self.alphabet.encode(source) for source, _ in requests])
        prefixes = ["".join(word + " " for word in words) for _, words in requests]
        histories = [self.alphabet.encode(prefix)[:-1] for prefix in prefixes]
        cursors = [_Cursor(member, sources, histories) for member in self.members]
        room = torch.tensor([length_limit(requests[0][0]) - len(prefix) for prefix in prefixes])
        symbols = len(self.alphabet.symbols)
        only_edge = torch.full((symbols,), -torch.inf).index_fill(0, torch.tensor(EDGE), 0)
        rows = torch.arange(len(requests))
        last = torch.tensor([history[-1:] for history in histories])
        scores = torch.zeros(len(rows), 1)
        done = torch.zeros(len(rows), 1, dtype=torch.bool)
        spelled = torch.empty(len(rows), 1, 0, dtype=torch.long)
        result: list[list[Step]] = [[] for _ in requests]
        while len(rows):
            gains = torch.stack([cursor.read(last) for cursor in cursors]).sum(dim=0)
            left = room[rows] - spelled.shape[2]
            gains[left <= 0] += only_edge
            gains[left <= 1, :, SPACE] = -torch.inf
            if not spelled.shape[2]:
                # A word is never empty, though a whole normalization may be.
                gains[:, :, SPACE] = -torch.inf
                gains[:, :, EDGE].masked_fill_(last == SPACE, -torch.inf)
            gains[done] = only_edge
            totals = (scores[:, :, None] + gains).flatten(1)
            scores, choices = totals.topk(min(self.beam, totals.shape[1]))
            parents, last = choices // symbols, choices % symbols
            spelled = torch.cat([_pick(spelled, parents), last[:, :, None]], dim=2)
            done = (last <= SPACE) | scores.isinf()
            going = ~done.all(dim=1)
            ended = (tensor[~going].tolist() for tensor in (rows, spelled, scores))
            for row, words, word_scores in zip(*ended, strict=True):
                result[row] = self._as_steps(words, word_scores)
            for cursor in cursors:
                cursor.follow(parents, going)
            rows, spelled, scores, last, done = (
                tensor[going] for tensor in (rows, spelled, scores, last, done)
            )
        return result

    def _as_steps(self, words: list[list[int]], scores: list[float]) -> list[Step]:
        return [
            Step(self.alphabet.decode(word).removesuffix(" "), SPACE not in word, score)
            for word, score in zip(words, scores, strict=True)
            if score > -torch.inf
        ]


class _Cursor:
    """One member's place in every hypothesis of a batch."""

    def __init__(self, network: Network, sources: Tensor, histories: Sequence[list[int]]) -> None:
        """Read all of each history but its last symbol, which the first `read` is given."""
        self.network = network
        self.states, self.keys, (hidden, cell) = network.encode(sources)
        for position in range(max(map(len, histories)) - 1):
            rows = [row for row, history in enumerate(histories) if position < len(history) - 1]
            previous = torch.tensor([[histories[row][position]] for row in rows])
            _, state = network.advance(previous, (hidden[:, rows], cell[:, rows]))
            hidden[:, rows], cell[:, rows] = state
        self.hidden, self.cell = hidden.transpose(0, 1), cell.transpose(0, 1)

    def read(self, last: Tensor) -> Tensor:
        """Each hypothesis's last symbol (B, K) -> log probabilities of the next (B, K, V)."""
        state = self.hidden.flatten(0, 1)[None], self.cell.flatten(0, 1)[None]
        _, state = self.network.advance(last.reshape(-1, 1), state)
        self.hidden, self.cell = (part.reshape(*last.shape, -1) for part in state)
        return self.network.predict(self.hidden, self.states, self.keys)

    def follow(self, parents: Tensor, going: Tensor) -> None:
        self.hidden = _pick(self.hidden, parents)[going]
        self.cell = _pick(self.cell, parents)[going]
        if not going.all():
            self.states, self.keys = self.states[going], self.keys[going]


def _pick(values: Tensor, parents: Tensor) -> Tensor:
    return values[torch.arange(len(parents))[:, None], parents]
